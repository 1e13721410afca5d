"""Imports run downward, as docs/architecture.md lays them out."""

import ast
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[2]
LOWEST_FIRST = ["lib", "compat", "models.runs", "models.core", "models.features", "wizards", "controllers"]


def imports_of(file):
    package = ".".join(["addon", *file.parent.relative_to(ROOT).parts])
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def files_of(layer):
    path = ROOT / layer.replace(".", "/")
    return sorted(path.rglob("*.py")) or [path.with_suffix(".py")]


def test_a_layer_imports_only_itself_and_lower_ones():
    upward = [
        f"{file.relative_to(ROOT)}: {name}"
        for height, layer in enumerate(LOWEST_FIRST, 1)
        for file in files_of(layer)
        for name in imports_of(file)
        if name.startswith("addon.")
        and not f"{name}.".startswith(tuple(f"addon.{low}." for low in LOWEST_FIRST[:height]))
    ]
    assert not upward


def test_lib_imports_no_odoo():
    assert not [file for file in files_of("lib") for name in imports_of(file) if name.split(".")[0] == "odoo"]
