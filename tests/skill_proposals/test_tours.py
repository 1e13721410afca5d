from unittest.mock import patch

from odoo.tests import HttpCase, tagged

from ...models.core.chat.channel import Listener
from ...models.features.widgets import frame
from ..chat.common import new_conversation, turns_served
from ..common import work
from ..providers.common import Turn
from .common import PACKAGE, Chatting, listener, probing_page

SEARCH = ("search_records", {"model": "res.partner", "domain": []})


@tagged("post_install", "-at_install")
class TestTours(Chatting, HttpCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_chat()

    def mileage(self):
        return self.env["ai.skill"].search([("code", "=", "mileage")])

    def test_an_administrator_asks_for_a_skill_and_changes_it(self):
        change = {**PACKAGE, "version": 1, "files": {"rates.md": "50 Ft", "new.md": "New", "total.py": True}}
        self.server.script(
            *(Turn(calls=[("propose_skill", {"package": PACKAGE})]), "Click Install."),
            Turn(calls=[("read_skill_package", {"code": "mileage"})]),
            *(Turn(calls=[("propose_skill", {"package": change})]), "Click again."),
        )
        with turns_served(self):
            self.start_tour("/odoo/ai-chat", "ai_skills_authoring_chat", login=self.admin.login)
        files = {"rates.md": b"50 Ft", "new.md": b"New", "total.py": b"print(47 * 10)\n"}
        self.assertEqual(self.mileage().bundle_id._contents(), files)

    def test_the_inbox(self):
        self.proposed(self.user)
        self.start_tour("/odoo/ai-skill-proposals", "ai_skills_authoring_inbox", login=self.admin.login)
        self.assertEqual(self.mileage().state, "published")

    def test_a_widget_reopens_sizes_itself_and_finds_no_way_out(self):
        with listener() as (port, connections):
            self.answer_with(self.user, "show_page", title="Probe", html=probing_page(port))
            self.start_tour("/odoo/ai-chat", "ai_skills_authoring_widget", login=self.user.login)
            self.assertEqual(connections, [])
            # The same browser does reach the port from a page that is no widget.
            reach = f"fetch('http://127.0.0.1:{port}').catch(() => console.log('test successful'))"
            self.browser_js("/web/health", reach)
            self.assertTrue(connections)

    def test_without_the_allowlist_a_page_that_follows_outside_text_stands_still(self):
        with listener() as (port, connections):
            page = f"<LINK/rel=preconnect href=//127.0.0.1:{port}>{probing_page(port)}"
            self.answer_with(self.user, "show_page", title="Probe", html=page, after=[SEARCH])
            with patch.dict(frame.HEADERS), patch.object(frame, "CONFINING_CHROMIUM", 9_999):
                del frame.HEADERS["Connection-Allowlist"]
                self.start_tour("/odoo/ai-chat", "ai_skills_authoring_still_widget", login=self.user.login)
            self.assertEqual(connections, [])

    def test_which_pages_run_in_which_browser(self):
        self.authenticate(self.user.login, self.user.login + "x" * 4)
        for after, browser, runs in [
            ([], "Firefox/140.0", True),
            ([SEARCH], "Firefox/140.0", False),
            ([SEARCH], "Chrome/120.0.0.0 Safari/537.36", False),
            ([SEARCH], "Chrome/156.0.0.0 Safari/537.36", True),
        ]:
            _chat, turn = self.answer_with(self.user, "show_page", title="Sum", html="<LiNk><p>", after=after)
            address = f"/ai_skills/widget/{turn['extras']['widgets'][0]['id']}"
            page = self.url_open(address, headers={"User-Agent": browser}).text
            self.assertEqual(("nonce-" not in page, "&lt;LiNk" in page), (runs, runs), browser)

    def test_the_model_is_told_when_the_page_would_be_blank(self):
        self.answer_with(self.user, "show_page", title="Sum", html='<script src="https://cdn.test/chart.js"></script>')
        self.assertIn('"shown":false', self.server.requests[-1].tool_results[-1])
        page = ("show_page", {"title": "Sum", "html": "<canvas></canvas><script>draw()</script>"})
        self.authenticate(self.user.login, self.user.login + "x" * 4)
        for browser, shown in (("Firefox/140.0", "false"), ("Chrome/156.0.0.0", "true")):
            self.server.script(Turn(calls=[SEARCH]), Turn(calls=[page]), "Here")
            self.opener.headers["User-Agent"] = browser
            arguments = [new_conversation(self.env, self.user).ids, "Please"]
            call = {"model": "ai.conversation", "method": "send_message", "args": arguments, "kwargs": {}}
            self.make_jsonrpc_request("/web/dataset/call_kw", call)
            with patch.object(Listener, "_send"):
                work(self.env)
            self.assertIn(f'"shown":{shown}', self.server.requests[-1].tool_results[-1])

    def test_a_widget_is_served_to_its_owner_alone_while_the_conversation_lasts(self):
        chat, turn = self.answer_with(self.user, "show_page", title="</title><b>", html='"></iframe><b>Quince')
        address = f"/ai_skills/widget/{turn['extras']['widgets'][0]['id']}"
        self.assertIn("/web/login", self.url_open(address, allow_redirects=False).headers["Location"])
        self.authenticate(self.admin.login, self.admin.login + "x" * 4)
        self.assertEqual(self.url_open(address).status_code, 404)
        self.authenticate(self.user.login, self.user.login + "x" * 4)
        page = self.url_open(address)
        self.assertIn("Quince", page.text)
        self.assertNotIn("<b>", page.text)
        self.assertIn("sandbox allow-scripts; default-src 'none';", page.headers["Content-Security-Policy"])
        chat.unlink()
        self.assertEqual(self.url_open(address).status_code, 404)
        self.assertFalse(self.env["ai.widget"].search_count([]))
