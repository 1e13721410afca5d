from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ..chat.case import ChatCase
from ..chat.common import last_turn, new_conversation, say
from ..common import new_user
from ..providers.common import Turn


@tagged("post_install", "-at_install")
class TestRatings(ChatCase):
    def setUp(self):
        super().setUp()
        self.skill = self.new_skill("dunning", body="Be firm.")
        self.ratings = self.env["ai.rating"].with_user(new_user(self.env, "keeper", "ai_skills.group_ai_admin"))

    def rated(self, rating):
        self.server.script(Turn(calls=[("use_skill", {"code": "dunning"})]), "Quince")
        turn_id = say(self.chat, "Who is late?")["id"]
        self.chat.rate_turn(turn_id, rating)
        return turn_id

    def test_administrators_see_ratings_by_skill(self):
        for rating in ("good", "good", "good", "good"):
            turn_id = self.rated(rating)
        self.chat.rate_turn(turn_id, "bad")
        self.assertEqual(last_turn(self.chat)["extras"]["rating"]["value"], "bad")
        groups = self.ratings._read_group([], ["skill_id", "skill_version", "model"], ["good_share:avg"])
        self.assertEqual(groups, [(self.skill, 1, "scripted-large", 75)])
        self.chat.rate_turn(turn_id)
        self.assertEqual(self.ratings.search_count([]), 3)

    def test_the_answer_is_private_unless_its_owner_shares_it(self):
        self.rated("bad")
        rating = self.ratings.search([])
        self.assertFalse(rating.question or rating.answer)
        with self.assertRaises(AccessError):
            rating.is_shared = True
        with self.assertRaises(AccessError):
            rating.onchange({"is_shared": True}, ["is_shared"], {"is_shared": {}, "answer": {}})
        rating.with_user(self.user).write({"is_shared": True, "comment": "Wrong fruit"})
        self.assertEqual((rating.question, "Quince" in rating.answer), ("Who is late?", True))
        self.chat.unlink()
        self.env.invalidate_all()
        self.assertEqual((rating.comment, bool(rating.question or rating.answer)), ("Wrong fruit", False))

    def test_users_rate_and_see_only_their_own(self):
        turn_id, other = self.rated("good"), new_user(self.env, "bela")
        self.assertFalse(self.ratings.with_user(other).search([]))
        for attempt in (
            lambda: self.chat.with_user(other).rate_turn(turn_id, "bad"),
            lambda: new_conversation(self.env, other).rate_turn(turn_id, "bad"),
            lambda: self.chat.rate_turn(turn_id, "splendid"),
            lambda: self.chat.rate_turn(self.chat.send_message("And now?")["turn"]["id"], "good"),
            lambda: self.ratings.with_user(self.user).search([]).write({"skill_version": 9}),
        ):
            with self.assertRaises(UserError):
                attempt()
