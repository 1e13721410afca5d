"""The ways into the playbook."""

import time
from json import dumps
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import AccessError
from odoo.tools.sql import create_index

from .... import compat
from ....lib.invoice.bundle import Bundle
from ....lib.invoice.values import Hints, Reading
from ...core.runs.ai_run import BACKGROUND
from .existing import NUMBER_KEY, has_nav_marker
from .report import report, result_in
from .verdict import BILL_TYPES

# How long a person waits for a selection. The rest of it goes to the workers.
WAIT_SECONDS = 8
LONG_SELECTION = 30


class AccountMove(models.Model):
    _inherit = "account.move"

    ai_skills_review_ids = fields.One2many("ai.bill.review", "move_id", "AI Readings")
    ai_skills_review_id = fields.Many2one("ai.bill.review", compute="_compute_ai_skills_review_id", compute_sudo=True)
    ai_skills_no_history = fields.Boolean(
        "Exclude from AI History", copy=False, help="New bills will not be coded after this one."
    )

    def init(self) -> None:
        of_vendors = "move_type IN ('in_invoice', 'in_refund')"
        create_index(self.env.cr, "ai_skills_bill_number_index", self._table, [NUMBER_KEY % "ref"], where=of_vendors)
        newest_first = ["commercial_partner_id", "invoice_date DESC", "id DESC"]
        posted = "move_type = 'in_invoice' AND state = 'posted'"
        create_index(self.env.cr, "ai_skills_bill_history_index", self._table, newest_first, where=posted)
        drafts = f"{of_vendors} AND state = 'draft'"
        create_index(self.env.cr, "ai_skills_bill_draft_index", self._table, ["company_id"], where=drafts)
        return super().init()

    @api.depends("ai_skills_review_ids")
    def _compute_ai_skills_review_id(self) -> None:
        for move in self:
            move.ai_skills_review_id = move._origin.ai_skills_review_ids[:1]

    def write(self, vals: dict) -> bool:
        """Record rules look at a bill before a write, so they alone would let the agent take one out of draft."""
        leaves_drafts = (
            vals.get("state") == "posted"
            or vals.get("auto_post", "no") != "no"
            or vals.get("move_type", BILL_TYPES[0]) not in BILL_TYPES
        )
        if leaves_drafts and not self.env.su and self._ai_skills_is_only_agent():
            raise AccessError(self.env._("The bill agent works on draft vendor bills only, and can't post them."))
        return super().write(vals)

    @api.model
    def _ai_skills_offer_list_action(self) -> None:
        """To AI users only. XML can't say so, since Odoo 18 and 19 name the field differently."""
        action = self.env.ref("ai_skills.action_complete_bills")
        action[compat.USER_GROUPS] = self.env.ref("ai_skills.group_ai_user")

    def ai_complete_bills(self) -> list[dict[str, Any]]:
        """Run the playbook on these bills now, as the caller's own request."""
        self._ai_skills_check_caller()
        return [bill._ai_skills_complete() for bill in self]

    def action_ai_skills_complete(self) -> dict[str, Any]:
        self._ai_skills_check_caller()
        deadline = time.monotonic() + (WAIT_SECONDS if len(self) <= LONG_SELECTION else 0)
        return report(self.env, self._ai_skills_complete_until(deadline))

    def _ai_skills_complete_until(self, deadline: float) -> list[dict[str, Any]]:
        """One result a bill. Those that are slow to read, or come after the deadline, are left to the workers."""
        results: list[dict[str, Any]] = []
        for bill in self:
            if time.monotonic() >= deadline:
                break
            results.append(bill._ai_skills_complete(origin="button", finished={}))
        rest = self[len(results) :]
        if rest:
            self.env["ai.run"]._create_as_given([bill._ai_skills_background_run() for bill in rest])._enqueue()
        return results + [{"move_id": bill.id, "outcome": "queued", "reason": ""} for bill in rest]

    def _ai_skills_background_run(self) -> dict[str, Any]:
        arguments, values = self._ai_skills_request()
        values.update(tool="use_skill", arguments=dumps(arguments), origin="button", priority=BACKGROUND)
        return {**self._ai_skills_runs()._values_for_caller(), **values}

    def _ai_skills_check_caller(self) -> None:
        if not self.env.user._is_superuser() and not self.env.user.has_group("ai_skills.group_ai_user"):
            raise AccessError(self.env._("You need the AI: User right. Ask an administrator for it."))
        self.browse().check_access("write")

    def _ai_skills_complete(self, **options: Any) -> dict[str, Any]:
        arguments, values = self._ai_skills_request()
        reply = self._ai_skills_runs()._call_now("use_skill", arguments, **options, **values)
        if reply.status == "waiting" and not reply.approval_id and options:
            return {"move_id": self.id, "outcome": "queued", "reason": reply.message}
        return {"move_id": self.id, "bill_id": self.id, "doubts": [], **result_in(self.env, reply)}

    def _ai_skills_request(self) -> tuple[dict[str, Any], dict[str, Any]]:
        skill = self.env.ref("ai_skills.skill_vendor_bill").sudo()
        return {"code": skill.code, "inputs": {"move_id": self.id}}, {"own_request": True, "skill_id": skill.id}

    def _ai_skills_runs(self) -> models.Model:
        """A run works in its bill's company. Where the caller has no access to that, the gate says so."""
        company = self.sudo().exists().company_id if len(self.env.companies) > 1 else self.env.company
        return self.env["ai.run"].with_company(company & self.env.companies)

    def _ai_skills_second_reading(self, bundle: Bundle, hints: Hints, reading: Reading) -> Reading:
        """Extend this to try again on a reading that has problems. It is called inside a tool."""
        return reading

    def _ai_skills_product_lines(self) -> models.Model:
        """The lines that count: no section, note or row left blank."""
        return self.invoice_line_ids.filtered(
            lambda line: line.display_type == "product" and (line.price_unit or line.name or line.product_id)
        )

    def _ai_skills_is_untouched_import(self) -> bool:
        """Odoo filled it from an e-invoice, and neither a person nor the playbook has since."""
        if self.state != "draft" or self.is_manually_modified or self.auto_post != "no":
            return False
        lines = self._ai_skills_product_lines()
        is_ordered = "purchase_line_id" in lines._fields and lines.purchase_line_id
        return bool(lines) and all(lines.mapped("is_imported")) and not is_ordered and not has_nav_marker(self)

    def _ai_skills_is_only_agent(self) -> bool:
        user = self.env.user
        return user.has_group("ai_skills.group_bill_agent") and not user.has_group("account.group_account_invoice")
