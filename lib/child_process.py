"""Starts a function of this library in a Python process of its own, without Odoo."""

import json
from collections.abc import Sequence
from pathlib import Path

# The library gets a name of its own there, since importing the addon's package would bring Odoo with it.
_START = """
import importlib, json, sys
folder, module, function, paths, *arguments = sys.argv[1:]
sys.path[:] = json.loads(paths) or sys.path
library = sys.modules["ai_skills_lib"] = type(sys)("ai_skills_lib")
library.__path__ = [folder]
loaded = importlib.import_module(f"ai_skills_lib.{module}")
if function:
    getattr(loaded, function)(*arguments)
"""


def command(python: str, module: str, function: str, *arguments: str, paths: Sequence[str] = ()) -> list[str]:
    """Without a function, it only imports the module. `paths` replaces the child's `sys.path`."""
    return [python, "-c", _START, str(Path(__file__).parent), module, function, json.dumps(list(paths)), *arguments]
