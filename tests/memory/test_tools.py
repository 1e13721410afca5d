from datetime import timedelta

from freezegun import freeze_time

from odoo import fields
from odoo.exceptions import UserError
from odoo.tests import Form, tagged

from ..common import commits_as_savepoints
from ..providers.common import Turn, new_provider, start_model_server
from .common import MemoryCase

FACTS = {
    "Who approves the purchases?": "Large purchase orders are approved by the finance director.",
    "what did we buy": "We bought two forklifts in the spring.",
    "Hová könyveljük a telefonszámlát?": "A telefonszámlákat a 527-es főkönyvre kell könyvelni.",
    "szallitok fizetesi hatarideje": "A szállítóknak a fizetési határidő harminc nap.",
    "számla": "Az áramszolgáltató havonta két számlát küld, és ezek a számlák mindig késnek.",
    "¿Cuándo se factura el alquiler?": "La facturación de los alquileres se hace el día cinco.",
    "devolucion": "Las devoluciones necesitan un albarán firmado.",
    "Mahnung verschicken": "Die Mahnungen werden immer am Montag verschickt.",
    "remboursement des déplacements": "Les frais de déplacement sont remboursés chaque trimestre.",
    "car": "Company car: leased",
    "INV-2041": "INV-2041 was sent twice",
}


@tagged("post_install", "-at_install")
class TestMemoryTools(MemoryCase):
    def test_finds_inflected_words_in_five_languages(self):
        self.memories().create([{"content": content} for content in FACTS.values()])
        for query, content in FACTS.items():
            self.assertEqual(self.found(query)[:1], [content], query)
        for query in ("", "the of and", "zebra", "'); -- & | ! :* \\"):
            self.assertEqual(self.found(query), [], query)

    def test_a_long_query_keeps_its_rare_words(self):
        self.memories().create([{"content": f"Order {number} goes to depot {number}"} for number in range(60)] * 2)
        self.save("The zeppelin hangar is rented.")
        self.assertIn("The zeppelin hangar is rented.", self.found(f"zeppelin {'order depot unknown ' * 700}"))
        self.assertEqual(len(self.found(" ".join(map(str, range(2000))))), 10)

    def test_subject_and_links_count(self):
        tisza = self.save("Pays within 30 days", subject="Tisza")
        self.save("Pays within 30 days", subject="Duna")
        self.save("Unlike Tisza, pays within 8 days", subject="Sajo")
        self.assertEqual(self.result("search", query="When does Tisza pay?")[0]["id"], tisza.id)
        reason = self.save("Agreed at the spring fair")
        self.assertNotIn(reason.content, self.found("Tisza"))
        for _again in range(2):
            self.result("link", source_id=reason.id, target_id=tisza.id, relation="explains")
        self.assertEqual(len(reason.link_ids), 1)
        self.assertIn(reason.content, self.found("Tisza"))
        self.assertEqual(self.reply("link", source_id=tisza.id, target_id=tisza.id, relation="is")["status"], "error")

    def test_the_same_text_is_one_memory_and_its_negation_another(self):
        note = self.save("Tisza is a customer", memory_type="working")
        self.assertEqual(self.save("  tisza is a  customer. "), note)
        self.assertEqual(self.memories().create({"content": "Tisza is a customer"}), note)
        self.assertRecordValues(note, [{"memory_type": "semantic", "expiry_date": False}])
        opposite = self.result("save", content="Tisza is not a customer")
        self.assertEqual([row["id"] for row in opposite["similar"]], note.ids)
        with self.assertRaises(UserError):
            note.content = "Tisza is not a customer"

    def test_replacing_is_atomic_and_can_be_undone(self):
        old, other = self.save("Rent is 900 euros", subject="Office"), self.save("The landlord is Duna")
        self.result("link", source_id=old.id, target_id=other.id, relation="related")
        self.assertEqual(self.reply("save", content="password: Rent2027", replaces=old.id)["status"], "error")
        self.assertEqual(self.found("rent")[0], "Rent is 900 euros")
        new = self.save("Rent is 950 euros", replaces=old.id)
        self.assertEqual(self.found("rent"), ["Rent is 950 euros", "The landlord is Duna"])
        self.assertEqual(new.subject, "Office")
        self.assertIn(str(new.id), self.reply("save", content="Rent is 990 euros", replaces=old.id)["message"])
        new.action_undo()
        self.assertEqual(self.found("rent"), ["Rent is 900 euros", "The landlord is Duna"])

    def test_forgetting_leaves_no_text(self):
        self.env["ir.config_parameter"].set_param("ai_skills.audit_reads", "1")
        first = self.save("Quokka ships on Mondays", subject="Quokka")
        first.action_request_promotion()
        last = self.save("Quokka ships on Fridays", replaces=first.id)
        self.assertTrue(self.found("Quokka"))
        self.result("forget", id=last.id)
        self.assertEqual(self.tables_holding("quokka"), [])
        entry = self.env["ai.audit.entry"].search([("tool", "=", "memory_forget")])
        self.assertIn(str(last.id), entry.contents)

    def test_secrets_and_bad_values_are_refused_on_every_path(self):
        memory, secret = self.save("The portal needs a password"), "The portal password is Quokka77"
        reply = self.reply("save", content=secret)
        self.assertEqual((reply["status"], "Quokka" in reply["message"]), ("error", False))
        bad = [{"content": text} for text in (secret, " ", "x" * 4001, "a\0b")] + [{"subject": secret}, {"scope": "?"}]
        for values in bad:
            with self.assertRaises(UserError):
                self.memories().create({"content": "Fine", **values})
            with self.assertRaises(UserError):
                memory.write(values)
        self.assertTrue(self.memories().load(["content"], [[secret]])["messages"])
        self.assertEqual(self.tables_holding("quokka"), [])

    def test_a_person_edits_in_the_form(self):
        with Form(self.memories()) as form:
            form.content = "Paper comes from Tisza"
        with Form(form.record) as form:
            form.content = "Toner comes from Duna"
        self.assertEqual((self.found("paper"), self.found("toner")), ([], ["Toner comes from Duna"]))
        self.assertEqual(form.record.source, "person")

    def test_upkeep_archives_sinks_and_suggests_but_deletes_nothing(self):
        note, used = self.save("Call the plumber", memory_type="working"), self.save("Lift code changed in May")
        idle = self.save("Lift cable changed in May")
        self.assertEqual(self.found("lift")[0], idle.content)
        with freeze_time(fields.Datetime.now() + timedelta(days=200)):
            self.assertEqual(self.found("plumber"), [])
            for _use in range(10):
                self.found("code")
            self.env["ai.memory.use"].search([("memory_id", "=", idle.id)]).unlink()
            self.env["ai.memory"]._maintain()
            self.assertEqual(self.found("lift"), [used.content, idle.content])
        self.assertEqual((self.found("plumber"), self.found("plumber", memory_type="archive")), ([], [note.content]))
        self.assertEqual((used.suggestion, idle.suggestion), ("share", False))

    def test_embeddings_are_made_in_the_background_and_optional(self):
        server = start_model_server(type(self))
        new_provider(self.env, server, embedding_model="scripted-embedder")
        memory, _other = self.save("It is what it is"), self.save("Duna sells steel")
        self.assertEqual(server.requests, [])
        self.assertEqual(self.found("what it is"), [])
        with commits_as_savepoints(self.env):
            self.env["ai.memory.vectors"]._embed_missing()
        self.assertEqual(self.found("what it is"), [memory.content])
        self.assertEqual(self.found("what it is", self.bela), [])
        used = self.env["ai.usage"].search([("model", "=", "scripted-embedder"), ("tokens", ">", 0)], order="id")
        self.assertEqual([use.user_id.id for use in used], [False, self.anna.id])
        self.env["ir.config_parameter"].set_param("ai_skills.max_user_day_tokens", 1)
        self.assertEqual(self.found("what it is"), [])
        self.env["ir.config_parameter"].set_param("ai_skills.max_user_day_tokens", False)
        server.script(Turn(status=401))
        self.assertEqual(self.found("steel"), ["Duna sells steel"])

    def test_events_that_were_saved_in_a_row_give_each_other_context(self):
        self.save("The audit ended", memory_type="episodic")
        self.env.flush_all()
        self.env.cr.execute("UPDATE ai_memory SET create_date = create_date - interval '1 day'")
        self.save("Quokka delivered the printer", memory_type="episodic")
        self.save("My salary rose", self.bela, memory_type="episodic")
        self.save("Rent is 900 euros")
        self.save("It was broken", memory_type="episodic")
        self.assertEqual(self.found("printer"), ["Quokka delivered the printer", "It was broken"])
