from contextlib import ExitStack
from unittest.mock import patch

from odoo.exceptions import UserError
from odoo.tests import TransactionCase

from ...lib.outside import outside
from ...lib.toolspec import tool
from ...models.core.runs.calls import MissingCredential
from ...models.runs.preview import Change, Preview
from ..common import call_tool, extra_tools, new_user

EDITOR = "ai_skills.group_ai_user,base.group_partner_manager"


@tool("write")
def _append(self, id: int, text: str = "x", amount: float | None = None, tags: list[str] | None = None):
    """Adds to a contact's reference, so that each execution leaves a mark."""
    partner = self.env["res.partner"].browse(id)
    partner.ref = (partner.ref or "") + text
    return {"ref": partner.ref, "by": self.env.user.login}


def _append_preview(self, id, text="x", amount=None, tags=None):
    partner = self.env["res.partner"].browse(id)
    partner.check_access("write")
    change = Change("Reference", partner.ref or "", (partner.ref or "") + text)
    return Preview(f"Change {partner.name}", "res.partner", id, [change], amount=amount, tags=tags or [])


@tool("write", draft_only=True)
def _draft(self, id: int):
    return _append(self, id, "d")


@tool("write")
def _slow(self, id: int):
    return _append(self, id, outside("slow", lambda: "s"))


@tool("write")
def _add(self, name: str):
    return {"id": self.env["res.partner"].create({"name": name}).id}


def _add_preview(self, name):
    return Preview(f"Create {name}", "res.partner", only_creates=True)


@tool("write", tags=("writes_external",))
def _send(self, request: dict):
    if request.get("fail"):
        raise (UserError if request["fail"] == "plainly" else ValueError)(f"Bad key {request['api_key']}")
    return {"length": len(request.get("api_key", "")), "echo": request.get("note")}


@tool("ask", writes=True, unrecorded=("content",))
def _jot(self, content: str):
    return {"id": 1, "content": content}


@tool("read", always_asks=True)
def _browse_page(self):
    return "page"


@tool("write")
def _sign_in(self):
    action = {"type": "ir.actions.act_window", "res_model": "ai.assistant", "views": [[False, "list"]]}
    raise MissingCredential("The portal has no password yet.", action)


def sample_tools(env):
    stack = ExitStack()
    stack.enter_context(extra_tools(env, _append, _draft, _slow, _add, _send, _jot, _browse_page, _sign_in))
    previews = {"_append_preview": _append_preview, "_add_preview": _add_preview, "_sign_in_preview": _sign_in}
    stack.enter_context(patch.multiple(type(env["ai.toolbox"]), create=True, **previews))
    return stack


class ApprovalCase(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.user = new_user(cls.env, "requester", EDITOR)
        cls.boss = new_user(cls.env, "boss", EDITOR)
        cls.colleague = new_user(cls.env, "colleague", "base.group_user")
        cls.admin = new_user(cls.env, "ai_admin", "ai_skills.group_ai_admin")
        cls.partner = cls.env["res.partner"].create({"name": "Paper Mill"})
        cls.assistant = cls.env.ref("ai_skills.default_assistant")
        cls.writing = cls.env.ref("ai_skills.capability_write")

    def setUp(self):
        super().setUp()
        self.addCleanup(sample_tools(self.env).close)

    def call(self, tool, /, **arguments):
        return call_tool(self.env, self.user, tool, **arguments)

    def request_of(self, reply):
        self.assertEqual(reply["status"], "waiting", reply)
        return self.env["ai.approval"].browse(reply["approval_id"])

    def held(self, tool="append", /, **arguments):
        if tool == "append":
            arguments.setdefault("id", self.partner.id)
        return self.request_of(self.call(tool, **arguments))

    def call_in_run(self, tool, arguments, **run):
        return vars(self.env["ai.run"].with_user(self.user)._call_now(tool, arguments, **run))

    def unattended(self, tool, arguments, write_mode="confirm", **run):
        run = {"origin": "schedule", "supervisor_id": self.boss.id, "write_mode": write_mode, **run}
        return self.call_in_run(tool, arguments, **run)

    def policy(self, tags=(), **values):
        tag_ids = [self.env.ref(f"ai_skills.tag_{tag}").id for tag in tags]
        values = {"name": "House rule", "approver_id": self.boss.id, "tag_ids": tag_ids, **values}
        return self.env["ai.approval.policy"].with_user(self.admin).create(values).sudo()

    def plan(self, *tools, code="routine", **values):
        steps = [
            (
                0,
                0,
                {
                    "name": f"step_{number}",
                    "sequence": number,
                    "tool": name,
                    "arguments": f'{{"id": {self.partner.id}}}',
                },
            )
            for number, name in enumerate(tools)
        ]
        values = {"name": "Routine", "code": code, "skill_type": "plan", "state": "published", **values}
        return self.env["ai.skill"].create({"step_ids": steps, **values})
