import time
from collections import defaultdict
from decimal import Decimal
from typing import Any

from odoo import Command, api, fields, models
from odoo.exceptions import UserError

from ... import compat
from ...lib.invoice.identifiers import bank_key, tax_key
from ...lib.invoice.names import spelling_key
from ...lib.message import one_stop
from ...models.features.vendor_bills.account_move import WAIT_SECONDS
from ...models.features.vendor_bills.history import History, Rates
from ...models.features.vendor_bills.other_companies import company_addressed_in, hand_over
from ...models.features.vendor_bills.report import report

# What a vendor, an account and a tax can settle.
SETTLED_HERE = ("new_vendor", "coding")
_REFRESH = {"type": "ir.actions.act_window_close"}


class AiBillFirstCoding(models.TransientModel):
    """One vendor's bills that wait for the same kind of thing."""

    _name = "ai.bill.first.coding"
    _description = "Waiting Bills of a Vendor"
    _order = "is_codable desc, waits_for, bill_count desc, id"
    _check_company_auto = True

    company_id = fields.Many2one("res.company", required=True, readonly=True)
    bill_ids = fields.Many2many("account.move", string="Waiting Bills", readonly=True)
    bill_count = fields.Integer("Bills", readonly=True)
    waits_for = fields.Selection("_kinds", readonly=True)
    sister_id = fields.Many2one("res.company", "Addressed To", readonly=True)
    reason = fields.Char("Why They Wait", readonly=True)
    rates = fields.Char("Printed Rates", readonly=True)
    is_codable = fields.Boolean(readonly=True)
    is_new_vendor = fields.Boolean(readonly=True)

    vendor_id = fields.Many2one("res.partner", "Contact", check_company=True)
    account_id = fields.Many2one(
        "account.account",
        check_company=True,
        domain=[compat.USABLE_ACCOUNT, ("account_type", "not in", ("asset_receivable", "liability_payable"))],
        help="For the lines that no earlier bill settles.",
    )
    tax_ids = fields.Many2many(
        "account.tax",
        string="Taxes",
        check_company=True,
        domain=[("type_tax_use", "=", "purchase")],
        help="One for each printed rate. A reverse charge goes with 0%.",
    )

    # As printed, for a new contact.
    name = fields.Char("Vendor")
    vat = fields.Char("Tax ID")
    street = fields.Char()
    zip = fields.Char()
    city = fields.Char()
    country_id = fields.Many2one("res.country")
    bank_account = fields.Char(help="As the document prints it. Clear it if you can't vouch for it.")

    def _kinds(self) -> list[tuple[str, str]]:
        blockers = self.env["ai.bill.review"]._fields["blocker"]._description_selection(self.env)
        return [*blockers, ("duplicate", self.env._("Duplicate"))]

    @api.model
    def action_open(self) -> dict[str, Any]:
        self.env["account.move"]._ai_skills_check_caller()
        waiting = self._waiting_reviews()
        usual = {company: _usual_taxes(company) for company in waiting.company_id}
        rows = self.create([self._row_for(group, usual) for group in waiting.grouped(_row_key).values()])
        action = self.env["ir.actions.act_window"]._for_xml_id("ai_skills.action_first_coding")
        return {**action, "domain": [("id", "in", rows.ids)], "target": "main"}

    def action_view_bills(self) -> dict[str, Any]:
        return _showing(self.bill_ids.exists(), self.env._("Waiting Bills"))

    def action_review_contact(self) -> dict[str, Any]:
        return self._get_records_action(name=self.env._("New Vendor"), target="new")

    def action_save_contact(self) -> dict[str, Any]:
        """The person makes the contact, with their own rights. The playbook never does."""
        self.ensure_one()
        if not self.name:
            raise UserError(self.env._("The vendor needs a name."))
        if not self.vendor_id:
            values = {name: self[name] for name in ("name", "vat", "street", "zip", "city")}
            banks = [Command.create({"acc_number": self.bank_account})] if self.bank_account else []
            self.vendor_id = self.env["res.partner"].create(
                {**values, "country_id": self.country_id.id, "is_company": True, "supplier_rank": 1, "bank_ids": banks}
            )
        return self.action_finish()

    def action_finish(self) -> dict[str, Any]:
        bills = self._drafts()
        for row in self:
            row._hand_over_choice(row.bill_ids & bills)
        results = bills._ai_skills_complete_until(time.monotonic() + WAIT_SECONDS)
        self._keep_only(
            bills.browse([one["move_id"] for one in results if one["outcome"] in ("needs_human", "duplicate")])
        )
        action = report(self.env, results, then=_REFRESH)
        if filled := bills.browse([one["move_id"] for one in results if one["outcome"] == "filled"]):
            # While other bills wait, the person stays with the list, and the notice has a button.
            way = "review" if self._waiting_reviews() else "next"
            action["params"][way] = _showing(filled, self.env._("Filled Bills"))
        return action

    def action_cancel_bills(self) -> None:
        self._drafts().button_cancel()
        self.unlink()

    def action_move_to_sister(self) -> dict[str, Any]:
        self.ensure_one()
        reviews = self._drafts().ai_skills_review_ids
        moved = [hand_over(review.move_id, sister) for review in reviews if (sister := company_addressed_in(review))]
        deadline = time.monotonic() + WAIT_SECONDS
        results = [result for draft in moved for result in draft._ai_skills_complete_until(deadline)]
        action = report(self.env, results, then=_REFRESH)
        told = one_stop(self.env._("Moved to %s.", self.sister_id.name))
        action["params"]["message"] = f"{told} {action['params']['message']}"
        self.unlink()
        return action

    def _waiting_reviews(self) -> models.Model:
        domain = [("outcome", "in", ("needs_human", "duplicate")), ("move_id.state", "=", "draft")]
        reviews = self.env["ai.bill.review"].search(domain, order="id")
        return reviews.filtered(lambda review: review.move_id.ai_skills_may_complete)

    def _drafts(self) -> models.Model:
        """Without those that someone has dealt with since the list was opened."""
        bills = self.bill_ids.filtered("ai_skills_may_complete")
        bills._ai_skills_check_caller()
        bills.check_access("write")
        return bills

    def _keep_only(self, still_waiting: models.Model) -> None:
        """Other rows stay as they are, with whatever the person has chosen on them."""
        for row in self:
            if reviews := (row.bill_ids & still_waiting).ai_skills_review_ids:
                row.write(row._about(reviews))
            else:
                row.unlink()

    def _hand_over_choice(self, bills: models.Model) -> None:
        reviews = bills.sudo().ai_skills_review_ids
        reviews.filtered(lambda review: not review.vendor_id).chosen_vendor_id = self.vendor_id
        if not self.account_id:
            return
        rates = Rates(self.company_id)
        if len({rates.of((tax_id,)) for tax_id in self.tax_ids.ids}) < len(self.tax_ids):
            raise UserError(self.env._("Choose only one tax for each rate of %s.", self.name))
        choice = {"chosen_account_id": self.account_id.id, "chosen_tax_ids": [Command.set(self.tax_ids.ids)]}
        reviews.filtered(lambda review: review.blocker in (*SETTLED_HERE, "vendor")).write(choice)

    def _row_for(self, reviews: models.Model, usual: dict[models.Model, dict[Decimal, int]]) -> dict[str, Any]:
        newest = reviews[-1]
        printed, company = newest.supplier or {}, newest.company_id
        vat = next(iter(printed.get("tax_numbers") or []), None)
        code = printed.get("country") or (vat and tax_key(vat)[:2].replace("EL", "GR"))
        accounts = [one for review in reviews for one in (review.supplier or {}).get("bank_accounts", [])[:1]]
        rates = _rates_of(reviews) if newest.blocker in (*SETTLED_HERE, "vendor") else set()
        return {
            **self._about(reviews),
            "company_id": company.id,
            "vendor_id": newest.vendor_id.id,
            "tax_ids": [Command.set([usual[company][rate] for rate in rates & usual[company].keys()])],
            "name": newest.vendor_id.name or printed.get("name") or vat or self.env._("Unknown vendor"),
            "vat": vat,
            **{name: printed.get(name) for name in ("street", "zip", "city")},
            "country_id": code and self.env["res.country"].search([("code", "=", code)]).id,
            "bank_account": accounts.pop() if len(set(map(bank_key, accounts))) == 1 else False,
        }

    def _about(self, reviews: models.Model) -> dict[str, Any]:
        codable = reviews.filtered(lambda review: review.blocker in SETTLED_HERE)
        return {
            "bill_ids": [Command.set(reviews.move_id.ids)],
            "bill_count": len(reviews),
            "reason": " ".join(list(dict.fromkeys((codable | reviews).mapped("reason")))[:2]),
            "rates": ", ".join(f"{rate:f}%" for rate in sorted(_rates_of(reviews))),
            "waits_for": _kind_of((codable | reviews)[0]),
            "sister_id": company_addressed_in(reviews[0]).id,
            "is_codable": bool(codable),
            "is_new_vendor": "new_vendor" in reviews.mapped("blocker"),
        }


def _showing(bills: models.Model, name: str) -> dict[str, Any]:
    if len(bills) == 1:
        return bills._get_records_action()
    action = bills.env["ir.actions.act_window"]._for_xml_id("account.action_move_in_invoice_type")
    return {**action, "name": name, "display_name": name, "domain": [("id", "in", bills.ids)]}


def _rates_of(reviews: models.Model) -> set[Decimal]:
    return {Decimal(rate).normalize() for review in reviews for rate in review.rates or []}


def _usual_taxes(company: models.Model) -> dict[Decimal, int]:
    """By rate: the company's default tax, or else the only one on its latest bills. A rate of 0 tells none."""
    company = company.with_company(company)
    rates, used = Rates(company), defaultdict(set)
    for one in History(company.partner_id.browse(), rates).of_others():
        used[one.rate].add(one.coding.taxes)
    only = {rate: taxes[0] for rate, (taxes, *others) in used.items() if rate and not others and len(taxes) == 1}
    return only | {rates.of(tax.ids): tax.id for tax in company.account_purchase_tax_id}


def _kind_of(review: models.Model) -> str:
    return "duplicate" if review.outcome == "duplicate" else review.blocker


def _row_key(review: models.Model) -> tuple:
    printed = review.supplier or {}
    stated = next(map(tax_key, printed.get("tax_numbers") or []), None) or spelling_key(printed.get("name") or "")
    # One choice serves all of a vendor's bills. Anything else is only alike where it has the same reason.
    kind = None if review.blocker in SETTLED_HERE else review.reason
    # Documents of which nothing is known have nothing in common.
    return review.company_id, review.vendor_id or stated or review.id, kind
