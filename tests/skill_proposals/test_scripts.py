import pytest

from odoo.tests import TransactionCase, tagged

from ...models.features.skill_packages import importing
from ..chat.common import last_turn, new_conversation, say
from ..common import call_tool, work
from ..providers.common import Turn
from ..sandbox.common import connect_sandbox, new_code_skill
from ..skill_packages.common import encoded_zip, skill_md
from .common import PACKAGE, Chatting

DOUBLE = "import os\nprint(2 * int(os.environ['km']))"
DRAWING = """
import base64
open("widget.html", "w").write("<title>Fuel &amp; oil</title><p>Hello")
open("dot.gif", "wb").write(base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"))
"""


@pytest.mark.usefixtures("engine_on_class")
@tagged("post_install", "-at_install")
class TestScripts(Chatting, TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_chat()

    def setUp(self):
        super().setUp()
        connect_sandbox(self.env, self.own_engine)
        self.env.ref("ai_skills.capability_code").policy = "allow"

    def tried(self, trial, **changes):
        """The script that the approval showed, and what the model was told."""
        chat, turn = self.answer_with(self.admin, "check_skill", package={**PACKAGE, **changes}, trial=trial)
        (card,) = turn["extras"]["approvals"]
        self.env["ai.approval"].with_user(self.admin).browse(card["id"]).action_approve()
        work(self.env)
        self.assertEqual(last_turn(chat)["state"], "done")
        return card["script"], self.server.requests[-1].tool_results[-1]

    def test_a_draft_s_script_is_shown_first_and_then_tried(self):
        settings = {"skill_type": "code", "script": DOUBLE, "input_ids": [{"name": "km", "type": "integer"}]}
        script, told = self.tried({"inputs": {"km": 21}}, settings=settings)
        self.assertEqual(script, DOUBLE)
        self.assertIn('"output":"42"', told)
        self.assertFalse(self.env["ai.skill"].search([("code", "=", "mileage")]))

    def test_a_file_is_tried_beside_its_neighbours_and_its_failure_explained(self):
        script, told = self.tried({"path": "run.py"}, files={"run.py": "import rates", "rates.py": "1 / 0"})
        self.assertIn("1 / 0", script)
        self.assertIn("ZeroDivisionError", told)

    def test_a_trial_needs_the_right_to_run_code(self):
        self.env.ref("ai_skills.capability_code").policy = "deny"
        reply = call_tool(self.env, self.admin, "check_skill", package=PACKAGE, trial={"path": "total.py"})
        self.assertEqual(reply["status"], "refused")

    def test_a_trial_on_an_attachment_needs_the_right_to_read(self):
        self.env.ref("ai_skills.capability_read").group_ids = False
        file = self.env["ir.attachment"].with_user(self.admin).create({"name": "km.txt", "raw": b"10"})
        inputs = [{"name": "file", "type": "record", "model": "ir.attachment"}]
        package = {**PACKAGE, "settings": {"skill_type": "code", "script": DOUBLE, "input_ids": inputs}}
        reply = call_tool(self.env, self.admin, "check_skill", package=package, trial={"inputs": {"file": file.id}})
        self.assertIn("capability “read”", reply["message"])

    def test_a_trusted_script_shows_a_picture_and_a_widget(self):
        new_code_skill(self.env, DRAWING)
        _chat, turn = self.answer_with(self.user, "use_skill", code="compute")
        self.assertEqual([widget["title"] for widget in turn["extras"]["widgets"]], ["Fuel & oil"])
        self.assertEqual([(file["name"], file["is_image"]) for file in turn["extras"]["files"]], [("dot.gif", True)])
        self.assertIn("is shown under the answer", self.server.requests[-1].tool_results[-1])

    def test_a_third_party_skill_shows_no_widget_or_picture(self):
        skills = self.env["ai.skill"]
        package = encoded_zip({"SKILL.md": skill_md(), "draw.py": DRAWING.encode()})
        code = importing.create_from(skills, importing.packages_in(skills, "a.zip", package), is_isolated=True).code
        page = ("show_page", {"title": "Theirs", "html": "<p>Hello"})
        self.server.script(
            Turn(calls=[("use_skill", {"code": code, "inputs": {"request": "Draw"}})]),
            Turn(calls=[("run_skill_script", {"code": code, "path": "draw.py"}), page]),
            *("Show this page.", Turn(calls=[page]), "Done."),
        )
        turn = say(new_conversation(self.env, self.user), "Draw")
        shown = {file["name"]: file["is_image"] for file in turn["extras"]["files"]}
        self.assertEqual(shown, {"widget.html": False, "dot.gif": False})
        self.assertEqual((turn["answer"], self.env["ai.widget"].search_count([])), ("Done.", 0))
