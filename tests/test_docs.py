"""The examples in the docs run."""

import re
import subprocess
import sys
from pathlib import Path

import odoo.addons
from odoo.tests import TransactionCase, tagged

from ..benchmarks.queueing.hosts import database_copy
from ..scripts.devtool.instance import free_port

ROOT = Path(__file__).parents[1]


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.DOTALL)


def test_the_tutorials_addon_installs_and_passes_its_tests(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text()
    for name, contents in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", page, re.DOTALL | re.MULTILINE):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(contents)
    [command] = re.findall(r"^odoo --.*", page, re.MULTILINE)
    # Odoo 18 refuses its own folder for downloaded addons while that is empty.
    folders = ",".join([*(path for path in odoo.addons.__path__ if any(Path(path).glob("*"))), str(tmp_path)])
    with database_copy() as database:
        options = [f"--addons-path={folders}", f"--http-port={free_port()}", "--log-level=info"]
        arguments = command.replace("DATABASE", database).split()
        done = subprocess.run([sys.executable, "-m", *arguments, *options], capture_output=True, text=True)
    assert "0 failed, 0 error(s) of 2 tests" in done.stderr, done.stderr[-5000:]


@tagged("post_install", "-at_install")
class TestDocs(TransactionCase):
    def test_calling_it_from_code(self):
        self.env["account.move"].create({"move_type": "in_invoice"})
        printed = []
        exec(examples("python")[0], {"env": self.env, "print": lambda *words: printed.append(words)})
        self.assertEqual((printed[0][1], len(printed)), ("skipped", 2))

    def test_every_link_leads_somewhere(self):
        for page in (ROOT / "docs").glob("*.md"):
            for target in re.findall(r"\]\(([\w./-]+\.(?:md|png))", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_every_file_that_the_docs_name_exists(self):
        for page in (ROOT / "docs").glob("*.md"):
            for path in re.findall(
                r"`((?:lib|models|wizards|tests|data|scripts|benchmarks)/[\w./]+)`", page.read_text()
            ):
                self.assertTrue((ROOT / path).exists(), f"{page.name}: {path}")
