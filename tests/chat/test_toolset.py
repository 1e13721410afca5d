from odoo.tests import tagged

from ...lib.chat.toolset import ALWAYS_DESCRIBED, LOADER
from ...lib.llm.tokens import request_tokens
from ..providers.common import Turn
from .case import ChatCase
from .common import say

USUAL = [*ALWAYS_DESCRIBED, LOADER]


@tagged("post_install", "-at_install")
class TestToolsOnDemand(ChatCase):
    def added(self):
        self.assertEqual({tuple(request.tool_names[: len(USUAL)]) for request in self.server.requests}, {tuple(USUAL)})
        return [request.tool_names[len(USUAL) :] for request in self.server.requests]

    def test_the_first_request_is_short(self):
        self.chat.send_message("Which suppliers do we have, and where are they?")
        turn = self.last_run().turn_ids
        turn._add(turn._opening())
        self.assertLessEqual(request_tokens(turn._request(self.provider)), 2_000)

    def test_a_tool_that_was_loaded_stays_for_the_conversation(self):
        self.server.script(Turn(calls=[(LOADER, {"names": ["echo"]})]), "Ready", "Still")
        say(self.chat, "Hello")
        say(self.chat, "And now?")
        self.assertEqual(self.added(), [[], ["echo"], ["echo"]])
        self.assertIn("echo", self.server.requests[0].text.split())

    def test_a_skill_a_file_and_a_wish_to_remember_bring_their_tools(self):
        self.new_skill("tagging", body="Call add_tag.")
        self.server.script(Turn(calls=[("use_skill", {"code": "tagging"})]), "Loaded", "Read", "Noted")
        say(self.chat, "Hello")
        say(self.chat, "And this?", file_ids=self.chat._add_file("a.txt", b"Text").ids)
        say(self.chat, "Remember that we close on Fridays")
        self.assertEqual(
            [names[-1:] for names in self.added()], [[], ["add_tag"], ["read_attachment"], ["memory_save"]]
        )

    def test_loading_gives_no_tool_that_the_user_lacks(self):
        self.env.ref("ai_skills.default_assistant").capability_ids -= self.env.ref("ai_skills.capability_write")
        self.server.script(Turn(calls=[(LOADER, {"names": ["add_tag"]})]), "I can't")
        say(self.chat, "Hello")
        self.assertEqual(self.added(), [[], []])
        self.assertIn("no tool named add_tag", self.server.requests[-1].tool_results[0])
