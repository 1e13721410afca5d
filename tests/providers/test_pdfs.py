import base64

from odoo.tests import tagged

from ..chat.case import ChatCase
from ..chat.common import say

PDF = b"%PDF-1.4 a contract"
SENT = base64.b64encode(PDF).decode()


@tagged("post_install", "-at_install")
class TestPdfs(ChatCase):
    def ask_about_a_pdf(self):
        values = {"name": "contract.pdf", "raw": PDF, "res_model": self.chat._name, "res_id": self.chat.id}
        file = self.env["ir.attachment"].with_user(self.user).create(values)
        self.server.script("A lease.", "You are welcome.")
        say(self.chat, "What is this?", file_ids=file.ids)
        say(self.chat, "Thanks")
        return [SENT in request.text for request in self.server.requests]

    def test_a_model_that_reads_pdfs_gets_one_with_its_own_question_only(self):
        self.provider.accepts_pdfs = True
        self.assertEqual(self.ask_about_a_pdf(), [True, False])

    def test_another_model_gets_none(self):
        self.assertEqual(self.ask_about_a_pdf(), [False, False])
