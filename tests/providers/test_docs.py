import configparser
import re
from pathlib import Path
from unittest.mock import patch

from odoo.tests import tagged
from odoo.tools import config

from ...lib.encryption import decrypted
from ...lib.llm.presets import PRESETS
from .case import KEY, ProviderCase

PAGE = (Path(__file__).parents[2] / "docs/providers.md").read_text()


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


@tagged("post_install", "-at_install")
class TestProviderDocs(ProviderCase):
    def test_asking_a_model(self):
        self.server.script("A refund.")
        names = {"run": self.new_run()}
        exec(example("python"), names)
        self.assertEqual(names["answer"].text, "A refund.")

    def test_the_passphrase(self):
        file = configparser.RawConfigParser()
        file.read_string(f"[options]\n{example('ini')}")
        with patch.dict(config.options, file["options"]):
            self.provider.api_key = KEY
        stored = self.provider._stored_secrets("api_key").value
        self.assertEqual(decrypted(stored, ["a-long-random-text"]), KEY)

    def test_every_preset_is_listed(self):
        self.assertEqual([preset for preset in PRESETS.values() if f"`{preset.base_url}`" not in PAGE], [])
