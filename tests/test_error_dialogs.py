"""None of the addon's errors opens Odoo's crash dialog."""

import importlib
import json
import re
from pathlib import Path
from unittest.mock import patch

from odoo.tests import HttpCase, tagged
from odoo.tools import mute_logger

ROOT = Path(__file__).parents[1]
ADDON = __package__.rpartition(".")[0]


def error_classes():
    for file in (
        file for folder in ("controllers", "lib", "models", "wizards") for file in (ROOT / folder).rglob("*.py")
    ):
        if re.search(r"^class \w+\(\w*(Error|Exception|Failure|Refusal)\)", file.read_text(), re.MULTILINE):
            module = importlib.import_module(".".join([ADDON, *file.relative_to(ROOT).with_suffix("").parts]))
            own = (one for one in vars(module).values() if isinstance(one, type) and one.__module__ == module.__name__)
            yield from (one for one in own if issubclass(one, Exception))


@tagged("post_install", "-at_install")
class TestErrorDialogs(HttpCase):
    @mute_logger("odoo.http")
    def test_each_reaches_the_browser_as_a_plain_message(self):
        self.authenticate("admin", "admin")
        call = {"model": "ai.provider", "method": "action_test_connection", "args": [[]], "kwargs": {}}
        classes = list(error_classes())
        self.assertGreater(len(classes), 15)
        for kind in classes:

            def fail(_provider, kind=kind):
                raise kind.__new__(kind, "It failed.")

            with patch.object(self.registry["ai.provider"], "action_test_connection", fail):
                body = json.dumps({"params": call})
                reply = self.url_open("/web/dataset/call_kw", body, headers={"Content-Type": "application/json"})
            self.assertEqual(reply.json()["error"]["data"]["name"], "odoo.exceptions.UserError", kind)
