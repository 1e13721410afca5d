"""One table of all the senders that are not among the contacts."""

from typing import Any

from odoo import Command, api, fields, models
from odoo.exceptions import UserError, ValidationError

from ...models.features.vendor_bills import new_vendors
from .waiting import lacks_coding, lacks_vendor, still_waiting, try_again, waiting_reviews


class AiBillNewVendors(models.TransientModel):
    _name = "ai.bill.new.vendors"
    _description = "New Vendors"

    name = fields.Char(default=lambda self: self.env._("New Vendors"))
    row_ids = fields.One2many("ai.bill.new.vendor", "table_id", "Vendors")
    notes = fields.Text(compute="_compute_notes")
    has_namesake = fields.Boolean(compute="_compute_notes")

    @api.depends("row_ids.note")
    def _compute_notes(self) -> None:
        for table in self:
            table.notes = "\n".join(f"{row.name or row.vat}: {row.note}" for row in table.row_ids if row.note)
            table.has_namesake = any(table.row_ids.mapped("has_namesake"))

    @api.model
    def action_open(self) -> dict[str, Any]:
        groups = new_vendors.by_supplier(waiting_reviews(self.env).filtered(lacks_vendor))
        if not groups:
            return self.env["ai.bill.first.coding"].action_open()
        rows = [Command.create(self.row_ids._values_for(reviews)) for reviews in groups]
        return self.create({"row_ids": rows})._get_records_action(name=self.env._("New Vendors"))

    def action_add(self) -> dict[str, Any]:
        self.ensure_one()
        ticked = self.row_ids.filtered(lambda row: row.is_ticked or row.contact_id)
        if not ticked:
            raise UserError(self.env._("Tick the vendors that you want to add."))
        new = ticked.filtered(lambda row: not (row.contact_id or row._existing()))
        added = ticked.filtered(lambda row: row._add())
        results = try_again(still_waiting(added.bill_ids))
        overview, count = self.env["ai.bill.first.coding"], len(added)
        added.unlink()
        if count < len(ticked):
            # Odoo refused some, and their rows say why.
            return overview._report(results, then={"type": "ir.actions.client", "tag": "soft_reload"})
        if not any(map(lacks_coding, waiting_reviews(self.env))):
            return overview._report(results)
        action = overview._report(results, then={**self.env["ai.bill.open.lines"].action_open(), "target": "main"})
        # The next table takes care of the bills, also of those that the workers have yet to try again.
        action["params"].update(message=self.env._("Vendors added: %s.", len(new)), has_waiting=False, run_ids=[])
        return action


class AiBillNewVendor(models.TransientModel):
    """A supplier as its documents print it."""

    _name = "ai.bill.new.vendor"
    _description = "New Vendor"
    _order = "is_ticked, name, id"
    _check_company_auto = True

    table_id = fields.Many2one("ai.bill.new.vendors", required=True, ondelete="cascade")
    company_id = fields.Many2one("res.company", required=True, readonly=True)
    bill_ids = fields.Many2many("account.move", string="Waiting Bills", readonly=True)
    bill_count = fields.Integer("Bills", readonly=True)
    is_ticked = fields.Boolean("Add")
    name = fields.Char("Vendor", size=200)
    vat = fields.Char("Tax ID", size=200)
    group_vat = fields.Char("VAT Group", size=200)
    street = fields.Char()
    zip = fields.Char("ZIP")
    city = fields.Char()
    country_id = fields.Many2one("res.country")
    bank_account = fields.Char(size=200, help="As the document prints it. Clear it if you can't vouch for it.")
    contact_id = fields.Many2one(
        "res.partner", "Existing Contact", check_company=True, help="Its bills go to this contact, and none is added."
    )
    has_namesake = fields.Boolean(readonly=True)
    note = fields.Char(readonly=True)

    @api.onchange("name")
    def _onchange_name(self) -> None:
        self.is_ticked = self.is_ticked or bool(self.name and not self._origin.name)

    def action_view_bills(self) -> dict[str, Any]:
        return self.bill_ids.exists()._get_records_action(name=self.name)

    @api.model
    def _values_for(self, reviews: models.Model) -> dict[str, Any]:
        values, company = new_vendors.printed_values(reviews), reviews.company_id
        name, note = values["name"], None
        has_namesake = bool(
            name
            and new_vendors.contacts_named(company, name)
            and not new_vendors.existing_contact(company, name, values["vat"])
        )
        if not name:
            note = self.env._("Its name was not read. Enter it.")
        elif has_namesake:
            note = self.env._("A contact of this name has another tax number. Tick to add a second, or choose it.")
        values["has_namesake"] = has_namesake
        bills = {"bill_ids": [Command.set(reviews.move_id.ids)], "bill_count": len(reviews)}
        return {**values, **bills, "company_id": company.id, "is_ticked": not note, "note": note}

    def _add(self) -> bool:
        """Gives the bills their vendor. Where Odoo refuses the contact, the row's note says why."""
        bills = still_waiting(self.bill_ids)
        try:
            with self.env.cr.savepoint():
                vendor = self.contact_id or self._existing() or self._create_contact()
        except ValidationError as error:
            self.note = error.args[0]
            return False
        bills.sudo().ai_skills_review_ids.filtered(lambda review: not review.vendor_id).chosen_vendor_id = vendor
        return True

    def _existing(self) -> models.Model:
        return new_vendors.existing_contact(self.company_id, self.name or "", self.vat)

    def _create_contact(self) -> models.Model:
        if not self.name:
            raise ValidationError(self.env._("The vendor needs a name."))
        values = {name: self[name] for name in ("name", "vat", "group_vat", "street", "zip", "city", "bank_account")}
        return new_vendors.add_contact(self.company_id, {**values, "country_id": self.country_id.id})
