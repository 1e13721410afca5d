from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ...models.features.skill_packages import exporting
from ..common import work
from .common import BODY, FILES, skill_files
from .hub import Hub
from .test_packages import PackageCase


@tagged("post_install", "-at_install")
class TestLibrary(PackageCase):
    def setUp(self):
        super().setUp()
        self.hub = Hub().__enter__()
        self.addCleanup(self.hub.__exit__)
        self.hub.connect(self.env)

    def reviewed(self, query="acme/skills@mileage"):
        library = self.skills.env["ai.skill.library"].create({"query": query})
        before = len(self.hub.requests)
        library.action_find()
        self.assertEqual(len(self.hub.requests), before, "The button only queues it")
        work(self.env)
        return library

    def installed(self, library):
        return self.skills.browse(library.action_install()["res_id"])

    def test_what_is_installed_is_what_was_shown(self):
        library, commit = self.reviewed(), self.hub.refs["HEAD"]
        self.assertEqual(library.audit_text, "scanner: Safe, 2026-03-01\nreviewer: Low, 2026-03-01")
        self.assertEqual(library.file_ids[-1].text.encode(), FILES["scripts/total.py"])
        self.hub.push(skill_files("skills/mileage/", body="Changed meanwhile"))
        with self.assertRaises(AccessError):
            library.offer_id.body = "Other"
        skill = self.installed(library)
        expected = {"origin": "third_party", "state": "published", "body": BODY, "source_revision": commit}
        self.assertRecordValues(skill, [expected])
        self.assertEqual(exporting.as_package(skill).files, FILES)

    def test_nothing_comes_along_unseen(self):
        settings = """metadata:\n  ai-skills: '{"settings": {"code": "approve_all", "category": "Factory"}}'\n"""
        self.hub.push(skill_files("skills/mileage/", body="Add up.\U000e0041", more=settings))
        library = self.reviewed()
        self.assertIn("can't see here, in: SKILL.md", library.notes)
        self.assertRecordValues(self.installed(library), [{"code": "mileage_claims", "category": False}])

    def test_a_high_risk_is_refused(self):
        for risk in ("high", "critical"):
            self.hub.risks["mileage-claims"]["scanner"] = risk
            library = self.reviewed()
            library.accepts_unknown = True
            with self.assertRaisesRegex(UserError, "can't be installed"):
                library.action_install()

    def test_an_unknown_risk_needs_a_decision(self):
        self.hub.replies["/audits"] = (503, b"", {})
        library = self.reviewed()
        with self.assertRaisesRegex(UserError, "Tick the box"):
            library.action_install()
        library.accepts_unknown = True
        self.assertEqual(self.installed(library).source_risk, "unknown")

    def test_an_update_shows_its_differences_first(self):
        skill = self.installed(self.reviewed())
        files = {**skill_files("skills/mileage/", body="<b>New</b>"), "skills/mileage/references/rates.md": b"50"}
        del files["skills/mileage/assets/logo.png"]
        commit = self.hub.push(files)
        library = skill.env["ai.skill.library"].browse(skill.action_check_for_update()["res_id"])
        work(self.env)
        for shown in ("+ &lt;b&gt;New", "rates.md (changed)", "+ 50", "logo.png (removed)"):
            self.assertIn(shown, str(library.changes))
        self.assertEqual(skill.body, BODY)
        self.assertEqual(self.installed(library), skill)
        expected = {"origin": "third_party", "body": "<b>New</b>", "version": 2, "source_revision": commit}
        self.assertRecordValues(skill, [expected])
        self.assertIn("no difference", self.reviewed().changes)

    def test_a_check_that_finds_a_high_risk_marks_the_installed_skill(self):
        skill = self.installed(self.reviewed())
        self.hub.risks["mileage-claims"]["scanner"] = "high"
        skill.action_check_for_update()
        work(self.env)
        self.assertRecordValues(skill, [{"source_risk": "high", "version": 1}])

    def test_a_failure_is_told(self):
        self.hub.calls_left = 0
        self.assertIn("too many requests", self.reviewed().failure)

    def test_it_is_for_administrators(self):
        library = self.reviewed("mileage").with_user(self.user)
        for action in (library.action_find, library.action_install, library.sudo().hit_ids.sudo(False).action_review):
            with self.assertRaises(AccessError):
                action()
