"""Dependencies run downward, as docs/architecture.md lays them out: by import, and by the names of models."""

import ast
import re
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LOWEST_FIRST = ["lib", "compat", "models.runs", "models.core", "models.features", "wizards", "controllers"]
FEATURES = sorted(path.parent.name for path in ROOT.glob("models/features/*/__init__.py"))
# Odoo's own names, which a feature happens to override or to use too.
ODOOS = {"default_get", "copy_data", "set_values", "get_values", "fields_get", "is_imported"}


@cache
def nodes_of(file):
    return list(ast.walk(ast.parse(file.read_text())))


def files_of(layer):
    path = ROOT / layer.replace(".", "/")
    return sorted(path.rglob("*.py")) or [path.with_suffix(".py")]


def imports_of(file):
    package = ".".join(["addon", *file.parent.relative_to(ROOT).parts])
    for node in nodes_of(file):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def assigned(body):
    return {node.targets[0].id: node.value for node in body if isinstance(node, ast.Assign) and is_named(node)}


def is_named(assignment):
    return isinstance(assignment.targets[0], ast.Name)


def model_classes(file):
    """For each: the model's name, whether the class defines or extends it, and the names of its members."""
    for node in (node for node in nodes_of(file) if isinstance(node, ast.ClassDef)):
        values = assigned(node.body)
        name, inherit = (ast.literal_eval(values[key]) if key in values else None for key in ("_name", "_inherit"))
        if name or inherit:
            inherited = [inherit] if isinstance(inherit, str) else inherit or []
            members = {*values, *(member.name for member in node.body if isinstance(member, ast.FunctionDef))}
            yield name or inherited[0], bool(name) and name not in inherited, members


@cache
def models_defined_in(layer):
    return {name for file in files_of(layer) for name, is_new, _members in model_classes(file) if is_new}


@cache
def names_owned_by(feature):
    """Its models, and what it alone adds to the core's and to Odoo's."""
    core, layer = models_defined_in("models.core"), f"models.features.{feature}"
    added = {
        member
        for file in files_of(layer)
        for name, _is_new, members in model_classes(file)
        for member in members
        if name in core or "ai_skills" in member
    }
    others = [f"models.features.{other}" for other in FEATURES if other != feature]
    elsewhere = {
        member
        for part in ("models.core", *others)
        for file in files_of(part)
        for _name, _is_new, members in model_classes(file)
        for member in members
    }
    return models_defined_in(layer) | {name for name in added - elsewhere if "_" in name and name not in ODOOS}


def features_used_by(file):
    """Any string counts, so this sees `env["…"]`, comodels and `_inherit` alike."""
    names = {node.value for node in nodes_of(file) if isinstance(node, ast.Constant)}
    names |= {node.attr for node in nodes_of(file) if isinstance(node, ast.Attribute)}
    imported = {name.split(".")[3]: name for name in imports_of(file) if name.startswith("addon.models.features.")}
    named = {feature: min(used) for feature in FEATURES if (used := names & names_owned_by(feature))}
    return imported | named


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


def test_the_core_uses_no_feature():
    assert not {file.name: used for file in files_of("models.core") if (used := features_used_by(file))}


def test_the_core_mentions_no_bill_memory_or_browser():
    words = re.compile(r"(?<![a-z])(?:bills?|memor(?:y|ies)|browsers?)(?![a-z]| limit)", re.IGNORECASE)
    assert not {file.name: found for file in files_of("models.core") if (found := words.findall(file.read_text()))}


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_uses_only_those_that_it_declares(feature):
    declared = assigned(nodes_of(ROOT / "models/features" / feature / "__init__.py")[0].body).get("DEPENDS")
    allowed = {feature, *(ast.literal_eval(declared) if declared else ())}
    undeclared = {
        f"{file.name}: {name}"
        for file in files_of(f"models.features.{feature}")
        for other, name in features_used_by(file).items()
        if other not in allowed
    }
    assert not undeclared


def test_a_core_model_has_one_home():
    homes = {}
    for file in files_of("models.core"):
        for name, _is_new, _members in model_classes(file):
            homes.setdefault(name, set()).add(file.parent.name)
    spread = {name: folders for name, folders in homes.items() if len(folders) > 1}
    assert not {name: spread[name] for name in spread.keys() & models_defined_in("models.core") - {"ai.toolbox"}}


def test_a_feature_extends_a_core_model_in_the_file_named_for_it():
    misplaced = [
        f"{file.relative_to(ROOT)}: {name}"
        for file in files_of("models.features")
        for name, _is_new, _members in model_classes(file)
        if name in models_defined_in("models.core")
        and not (file.stem.endswith("tools") if name == "ai.toolbox" else file.stem == name.replace(".", "_"))
    ]
    assert not misplaced


def test_every_package_says_what_it_is():
    packages = [file for layer in ("lib", "models") for file in files_of(layer) if file.name == "__init__.py"]
    assert not [str(file.relative_to(ROOT)) for file in packages if not ast.get_docstring(nodes_of(file)[0])]
