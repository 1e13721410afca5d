"""Finding, reviewing and installing the skills of others. A worker does the fetching, outside any transaction."""

from dataclasses import asdict
from typing import Any

from odoo import Command, fields, models
from odoo.exceptions import UserError

from ...lib import addresses
from ...lib.outside import outside
from ...lib.skillpack import directory, sources
from ...lib.skillpack.services import Services
from ...models.features.skill_packages.limits import as_user_errors, package_limits

# Each can be replaced with the system parameter ai_skills.library_NAME.
SERVICES = ("directory", "audits", "github_api", "github_files")
QUERY_LENGTHS = range(2, 2_000)


class AiSkillLibrary(models.TransientModel):
    _name = "ai.skill.library"
    _description = "Find AI Skills"

    query = fields.Char("Search or Address")
    wanted = fields.Char(help="What is being looked up.")
    skill_id = fields.Many2one("ai.skill", "To Update", ondelete="cascade")
    run_id = fields.Many2one("ai.run", readonly=True)
    run_state = fields.Selection(related="run_id.state")
    failure = fields.Text(related="run_id.failure_shown", related_sudo=False)
    hit_ids = fields.One2many("ai.skill.library.hit", "library_id", readonly=True)
    offer_id = fields.Many2one("ai.skill.offer", readonly=True)
    accepts_unknown = fields.Boolean("I have read it, and install it without an audit")

    name = fields.Char(related="offer_id.name")
    code = fields.Char(related="offer_id.code")
    description = fields.Text(related="offer_id.description")
    body = fields.Text(related="offer_id.body")
    front_matter = fields.Text(related="offer_id.front_matter")
    file_ids = fields.One2many(related="offer_id.file_ids")
    notes = fields.Text(related="offer_id.notes")
    address = fields.Char(related="offer_id.address")
    revision = fields.Char(related="offer_id.revision")
    risk = fields.Selection(related="offer_id.risk")
    audit_text = fields.Text(related="offer_id.audit_text")
    changes = fields.Html(related="offer_id.changes", sanitize=False)

    def action_find(self) -> dict[str, Any]:
        self.hit_ids.unlink()
        return self._look_up(self.query or "")

    def action_back(self) -> dict[str, Any]:
        self.offer_id = False
        return self._shown()

    def action_install(self) -> dict[str, Any]:
        self.ensure_one()
        self.env["ai.skill"]._check_is_administrator()
        offer = self.offer_id
        if not offer.address:
            raise UserError(self.env._("Review a skill first."))
        if offer.risk in directory.REFUSED_RISKS:
            raise UserError(self.env._("An audit found a high or critical risk, so this skill can't be installed."))
        if offer.risk == directory.UNKNOWN and not self.accepts_unknown:
            raise UserError(self.env._("No audit could be had. Tick the box to install it all the same."))
        skill = offer._install()
        self.offer_id = False
        return skill._get_records_action(context={})

    def _look_up(self, text: str) -> dict[str, Any]:
        self.ensure_one()
        self.check_access("write")
        if len(text.strip()) not in QUERY_LENGTHS:
            raise UserError(self.env._("Type a few words to search for, or an address."))
        run = self.env["ai.run"]._prepare(kind="library", origin="button")
        self.write({"wanted": text.strip(), "run_id": run.id, "offer_id": False, "accepts_unknown": False})
        run._enqueue()
        return self._shown()

    def _shown(self) -> dict[str, Any]:
        title = self.env._("Update “%s”", self.skill_id.name) if self.skill_id else self.env._("Find Skills")
        return self._get_records_action(target="new", name=title)

    def _fetch(self) -> None:
        parameter = self.env["ir.config_parameter"].sudo().get_param
        bases = {name: base.rstrip("/") for name in SERVICES if (base := parameter(f"ai_skills.library_{name}"))}
        hosts = addresses.listed_hosts(parameter(addresses.PRIVATE_HOSTS))
        wanted, limits = self.wanted, package_limits(self.env)
        with as_user_errors(self.env):
            found = outside("library", lambda: sources.look_up(Services(**bases, private_hosts=hosts), wanted, limits))
        if isinstance(found, sources.Review):
            self.offer_id = self.env["ai.skill.offer"]._of_review(found, self._installed_from(found.download.address))
        else:
            self.hit_ids = [Command.clear(), *(Command.create(asdict(hit)) for hit in found)]

    def _installed_from(self, address: str) -> models.Model:
        same = self.skill_id.search([("origin", "=", "third_party"), ("source_address", "=", address)], order="id")
        return self.skill_id.filtered(lambda skill: skill.source_address == address) or same[:1]


class AiSkillLibraryHit(models.TransientModel):
    _name = "ai.skill.library.hit"
    _description = "AI Skill Found"

    library_id = fields.Many2one("ai.skill.library", required=True, ondelete="cascade")
    name = fields.Char("Skill")
    source = fields.Char()
    address = fields.Char()
    installs = fields.Integer(aggregator=None)

    def action_review(self) -> dict[str, Any]:
        return self.library_id._look_up(self.address or "")


class AiSkill(models.Model):
    _inherit = "ai.skill"

    def action_check_for_update(self) -> dict[str, Any]:
        self.ensure_one()
        return self.env["ai.skill.library"].create({"skill_id": self.id})._look_up(self.source_address or "")


class AiRun(models.Model):
    _inherit = "ai.run"

    kind = fields.Selection(selection_add=[("library", "Finding a skill")], ondelete={"library": "cascade"})

    def _advance_library(self) -> None:
        """Nothing is left to do if its dialog has moved on to another look-up."""
        try:
            for library in self._acting_env()["ai.skill.library"].search([("run_id", "=", self.id)]):
                library._fetch()
        except UserError as error:
            self._end("failed", error.args[0])
        else:
            self._end("done")
