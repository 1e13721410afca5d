"""The tests, by area. `./dev test` runs them all with pytest.

Odoo's own runner looks for modules among this package's attributes, and finds those that need nothing but a database.
They are imported only when it asks, so that another addon can use `common` without our tests' libraries.
"""

import re
from importlib import import_module
from pathlib import Path

_FOLDER = Path(__file__).parent
_WITHOUT_DATABASE = {"lib"}
# These start servers, containers or browsers from what ./dev has built.
_NEED_DEV = {"browser", "sandbox"}
_USES_DEV = re.compile(r"^from \.+(scripts|benchmarks\.queueing)\b", re.MULTILINE)


def _modules():
    return {
        "_".join(("test", *parts)): ".".join(parts)
        for file in _FOLDER.rglob("test_*.py")
        if (parts := file.relative_to(_FOLDER).with_suffix("").parts)[0] not in _WITHOUT_DATABASE | _NEED_DEV
        and not _USES_DEV.search(file.read_text())
    }


def __dir__():
    return list(_modules())


def __getattr__(name):
    if name.startswith("test_") and (module := _modules().get(name)):
        return import_module(f".{module}", __name__)
    raise AttributeError(name)
