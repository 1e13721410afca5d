import io
import json
from unittest.mock import patch

from PIL import Image

from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ...models.core.chat import ai_conversation
from ...models.core.chat.channel import TEXT, channel_of
from ...models.core.chat.limits import MAX_CHARACTERS
from ..common import new_user
from ..providers.common import Turn
from .case import ChatCase
from .common import new_conversation, say


@tagged("post_install", "-at_install")
class TestConversations(ChatCase):
    def talk(self):
        self.server.script(Turn(calls=[("echo", {"text": "SECRET"})]), "SECRET answer")
        file = self.chat._add_file("SECRET.txt", b"SECRET")
        say(self.chat, "SECRET question", file_ids=file.ids)
        return file

    def test_a_tab_that_outlives_its_conversation_is_told_what_to_do(self):
        self.chat.unlink()
        with self.assertRaisesRegex(UserError, "Start a new chat"):
            self.chat.send_message("Hello")

    def test_a_skill_is_not_offered_to_someone_who_may_not_open_its_record(self):
        for model in ("res.partner", "ir.config_parameter"):
            needs = {"name": "record", "type": "record", "model": model, "required": True}
            self.new_plan(model.replace(".", "_"), "echo", '{"text": "Hi"}', input_ids=[(0, 0, needs)])
        offered = {skill["code"] for skill in self.chat.get_offer()["skills"]}
        self.assertEqual(offered & {"res_partner", "ir_config_parameter"}, {"res_partner"})

    def new_plan(self, code, tool, arguments, **values):
        step = {"name": "only", "tool": tool, "arguments": arguments}
        return self.new_skill(code, skill_type="plan", step_ids=[(0, 0, step)], **values)

    def test_not_even_an_administrator_reaches_anothers_chat(self):
        file, run = self.talk(), self.last_run()
        boss = new_user(self.env, "boss", "ai_skills.group_ai_admin,base.group_system")
        chat, own = self.chat.with_user(boss), new_conversation(self.env, boss)
        self.env.invalidate_all()
        for attempt in (
            lambda: chat.read(["name"]),
            lambda: chat.get_turns(run.turn_ids.ids),
            lambda: chat.send_message("Hi"),
            lambda: chat._add_file("a.txt", b"a"),
            lambda: chat.write({"name": "Mine"}),
            lambda: own.write({"user_id": self.user.id}),
            lambda: own.create({"user_id": self.user.id}),
            lambda: file.with_user(boss).read(["datas"]),
            lambda: chat.env["ai.turn"].search([]),
            lambda: chat.env["ai.turn.entry"].search([]),
            chat.retry_turn,
            chat.stop_turn,
            chat.unlink,
        ):
            with self.assertRaises(AccessError):
                attempt()
        with self.assertRaises(UserError):
            own.send_message("Read it", file_ids=file.ids)
        self.assertEqual((chat.get_conversation(), chat.get_history("SECRET")), (False, []))
        self.assertNotIn("SECRET", chat.sudo().display_name)
        self.assertEqual(own.get_turns(run.turn_ids.ids), [])
        self.assertNotIn("SECRET", str(run.with_user(boss).read() + run.step_ids.with_user(boss).read()))

    def test_a_client_cant_plant_or_adopt_a_turn(self):
        self.talk()
        turn, other = self.last_run().turn_ids, new_user(self.env, "other")
        for commands in ([(4, turn.id)], [(0, 0, {"run_id": turn.run_id.id, "text": "Planted"})]):
            with self.assertRaises(AccessError):
                new_conversation(self.env, other, turn_ids=commands)
            with self.assertRaises(AccessError):
                self.chat.with_user(other).with_context(default_turn_ids=commands).create({})

    def test_deleting_erases_all_that_was_said(self):
        file, run, kept = self.talk(), self.last_run(), new_conversation(self.env, self.user)
        for conversation, said in ((self.chat, "SECRET"), (kept, "KEPT")):
            self.env["bus.bus"]._sendone(
                channel_of(self.user), TEXT, {"conversation_id": conversation.id, "text": said}
            )
        self.env.cr.flush()
        self.chat.unlink()
        self.env.cr.flush()
        self.assertEqual((file.exists().ids, run.state), ([], "done"))
        for table in ("ai_conversation", "ai_turn", "ai_turn_entry", "ai_run", "ai_run_step", "bus_bus"):
            self.env.cr.execute(f"SELECT string_agg(whole::text, '') FROM {table} whole")
            contents = self.env.cr.fetchone()[0] or ""
            self.assertNotIn("SECRET", contents, table)
        self.assertIn("KEPT", contents)

    def test_history_finds_words_in_questions_and_answers(self):
        self.server.script("It is 100% sure")
        say(self.chat, "Is Tisza late?")
        found = {query: len(self.chat.get_history(query)) for query in ("", "tisza SURE", "100%", "1%e", "duna")}
        self.assertEqual(found, {"": 1, "tisza SURE": 1, "100%": 1, "1%e": 0, "duna": 0})

    def test_bad_input_gets_a_clear_error(self):
        self.startPatcher(patch.object(ai_conversation, "MAX_BYTES", 10))
        for words, attempt in (
            ("Write a message", lambda: self.chat.send_message(" \n ")),
            ("at most", lambda: self.chat.send_message("x" * (MAX_CHARACTERS + 1))),
            ("at most", lambda: self.chat.send_message("x", file_ids=list(range(1, 100)))),
            ("no skill", lambda: self.chat.send_message("x", skill="nothing")),
            ("is empty", lambda: self.chat._add_file("a.pdf", b"")),
            ("larger than", lambda: self.chat._add_file("a.pdf", b"x" * 11)),
        ):
            with self.assertRaisesRegex(UserError, words):
                attempt()

    def test_arguments_of_the_wrong_kind_get_a_clear_error(self):
        for attempt in [
            lambda: self.chat.send_message(5),
            lambda: self.chat.send_message("Hi", skill=["a"]),
            lambda: self.chat.send_message("Hi", file_ids=["a"]),
            lambda: self.chat.send_message("Hi", record="res.partner"),
            lambda: self.chat.get_turns(["a"]),
            lambda: self.chat.get_history(limit=-1),
        ]:
            with self.assertRaises(UserError):
                attempt()

    def test_an_assistant_serves_only_its_groups(self):
        closed = self.env["ai.assistant"].create({"name": "Board", "group_ids": self.env.ref("base.group_system").ids})
        self.assertNotIn(closed.id, [assistant["id"] for assistant in self.chat.get_offer()["assistants"]])
        with self.assertRaisesRegex(UserError, "not available"):
            new_conversation(self.env, self.user, assistant_id=closed.id).send_message("Hi")

    def test_a_pasted_picture_reaches_the_model(self):
        self.provider.accepts_images = True
        Image.new("RGBA", (3000, 20), "red").save(picture := io.BytesIO(), "PNG")
        files = self.chat._add_file("shot.png", picture.getvalue()) | self.chat._add_file("bad.png", b"\x89PNG no")
        self.server.script("Red")
        self.assertEqual(say(self.chat, file_ids=files.ids)["answer"], "Red")
        self.assertEqual(json.dumps(self.server.requests[0].body).count("data:image/jpeg"), 1)

    # Plans

    def test_a_picked_plan_takes_the_text_as_its_one_input(self):
        name = {"name": "name", "type": "string", "required": True}
        self.new_plan("tagging", "add_tag", '{"name": {{ inputs.name }}}', input_ids=[(0, 0, name)])
        self.assertEqual(say(self.chat, "/tagging Urgent")["state"], "done")
        self.assertEqual((self.tags("Urgent"), self.server.requests), (1, []))

    def test_a_question_starts_only_a_plan_that_reads(self):
        self.new_plan("report", "echo", '{"text": "All is well"}', trigger_keywords="status")
        self.new_plan("tagging", "add_tag", '{"name": "Rash"}', trigger_keywords="mark")
        self.assertEqual((say(self.chat, "What is the status?")["answer"], self.server.requests), ("All is well", []))
        self.server.script("It adds a tag", "Which one?")
        self.assertEqual(say(self.chat, "What does mark do?")["answer"], "It adds a tag")
        self.assertIn("All is well", self.server.requests[0].text)
        self.assertEqual((say(self.chat, "mark status")["answer"], self.tags("Rash")), ("Which one?", 0))

    def test_a_plan_that_the_model_starts_is_not_the_persons_own_request(self):
        self.new_plan("tagging", "add_tag", '{"name": "Rash"}')
        self.server.script(Turn(calls=[("use_skill", {"code": "tagging"})]))
        self.assertEqual((say(self.chat, "Do something")["state"], self.tags("Rash")), ("waiting", 0))

    def test_without_a_model_it_says_how_to_connect_one(self):
        self.provider.active = False
        self.assertFalse(self.chat.get_offer()["assistants"][0]["has_model"])
        self.assertIn("Providers", say(self.chat, "Hello")["failure"])

    def test_the_text_after_a_picked_skill_fills_its_only_text_input(self):
        plan = {"step_ids": [(0, 0, {"name": "found", "tool": "list_skills"})], "answer_template": "{{ inputs.word }}"}
        self.new_skill("parrot", skill_type="plan", input_ids=[(0, 0, {"name": "word"})], **plan)
        self.assertEqual(say(self.chat, "/parrot some text")["answer"], "some text")

    def test_the_picker_offers_the_assistants_own_list(self):
        lines = [(0, 0, {"skill_id": self.new_skill("dunning").id})]
        narrow = self.env["ai.assistant"].create({"name": "N", "skill_choice": "listed", "skill_line_ids": lines})
        self.assertEqual([skill["code"] for skill in self.chat.get_offer(narrow.id)["skills"]], ["dunning"])
        self.assertGreater(len(self.chat.get_offer()["skills"]), 1)
