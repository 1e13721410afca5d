from unittest.mock import patch

from odoo.exceptions import UserError
from odoo.tests import TransactionCase

from ...lib.llm import client
from ...lib.llm.values import Message, Request
from ...lib.toolspec import tool
from ...models.core.runs.calls import current_call
from ..common import extra_tools, new_user
from .common import new_provider, start_model_server

KEY = "sk-test-Zq8vN3pLw7RtY2mK9xB4"
HELLO = Request("Be brief.", [Message("user", "Hello")])


@tool("ask")
def _consult(self, times: int = 1, then_fail: bool = False) -> str:
    call = current_call.get()
    provider = self.env["ai.assistant"]._provider()
    texts = [provider._ask(call.run, f"{call.key}/{number}", lambda: HELLO).text for number in range(times)]
    if then_fail:
        raise UserError(self.env._("The tool failed."))
    return " ".join(texts)


class ProviderCase(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = start_model_server(cls)
        cls.provider = new_provider(cls.env, cls.server, api_key=KEY, input_price=2, output_price=10)
        cls.user = new_user(cls.env, "asker")
        cls.admin = new_user(cls.env, "keeper", "ai_skills.group_ai_admin")
        cls.startClassPatcher(patch.object(client, "RETRY_SECONDS", (0, 0)))

    def setUp(self):
        super().setUp()
        self.server.script()
        tools = extra_tools(self.env, _consult)
        tools.__enter__()
        self.addCleanup(tools.__exit__, None, None, None)

    def new_run(self, user=None, **values):
        return self.env["ai.run"].with_user(user or self.user)._prepare(**{"state": "running", **values})

    def ask(self, run=None, request=HELLO, **listeners):
        return self.provider.with_user(self.user)._ask(run or self.new_run(), "1", lambda: request, **listeners)

    def queue(self, arguments="{}", user=None):
        return self.new_run(user, state="queued", tool="consult", arguments=arguments)

    def usage(self):
        return self.env["ai.usage"].search([], order="id")

    def set_limit(self, name, value):
        self.env["ir.config_parameter"].set_param(f"ai_skills.max_{name}", value)
