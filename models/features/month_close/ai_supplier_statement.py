import base64
import json
from dataclasses import asdict

from odoo import api, fields, models
from odoo.exceptions import UserError

from ....lib.invoice.statements import Statement
from ....lib.invoice.stored import load
from ....lib.storable import storable
from .statement_comparison import Comparison, payables_of
from .statement_files import read_statement


class AiSupplierStatement(models.Model):
    """What a supplier's statement says. It is compared with the books anew each time that it is shown."""

    _name = "ai.supplier.statement"
    _description = "Supplier Statement"
    _order = "date desc, id desc"
    _check_company_auto = True

    company_id = fields.Many2one(
        "res.company", required=True, default=lambda self: self.env.company, ondelete="cascade"
    )
    file = fields.Binary(required=True)
    file_name = fields.Char()
    partner_id = fields.Many2one("res.partner", "Vendor", check_company=True, ondelete="cascade")
    date = fields.Date("As Of", help="The day on which the statement's balance stands.")
    reading = fields.Json(readonly=True)
    summary = fields.Char(compute="_compute_findings")
    agrees = fields.Boolean(compute="_compute_findings")
    findings = fields.Json(compute="_compute_findings")

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        self.check_access("create")
        return super().create([self._with_reading(vals) for vals in vals_list])

    def write(self, vals: dict) -> bool:
        if vals.keys() & {"file", "reading"}:
            raise UserError(self.env._("A statement keeps its file. Compare the other file as a new statement."))
        return super().write(vals)

    @api.depends("partner_id", "file_name")
    def _compute_display_name(self) -> None:
        for record in self:
            record.display_name = record.file_name or self.env._("Supplier Statement")

    @api.depends("partner_id", "date")
    @api.depends_context("uid", "lang", "allowed_company_ids")
    def _compute_findings(self) -> None:
        for record in self:
            vendor, statement = record.partner_id._origin, record._origin._statement()
            record.update({"summary": False, "agrees": False, "findings": False})
            if statement.items and vendor and record.date:
                env = self.with_company(record.company_id).env
                comparison = Comparison(env, statement, record.date, payables_of(env, vendor)[vendor.id])
                record.findings = [section.shown() for section in comparison.sections]
                record.update({"summary": comparison.summary, "agrees": comparison.agrees})
            elif statement.ambiguous_date and not record.date:
                record.summary = self.env._(
                    "Enter its date. It writes dates like %s, where the day or the month may come first.",
                    statement.ambiguous_date,
                )
            elif statement.items:
                record.summary = self.env._("Choose its vendor and date, and it is compared with the books.")

    def _statement(self) -> Statement:
        statement: Statement = load(Statement, self.reading or {})
        return statement

    def _with_reading(self, vals: dict) -> dict:
        name, data = vals.get("file_name") or self.env._("the file"), base64.b64decode(vals.get("file") or "")
        statement, vendor = read_statement(self.with_company(vals.get("company_id")).env, name, data)
        for item in statement.items:
            item.number = storable(item.number)
        statement.unread = statement.unread and storable(statement.unread)
        day = statement.day or not statement.ambiguous_date and fields.Date.context_today(self)
        return {
            **vals,
            "reading": json.loads(json.dumps(asdict(statement), default=str)),
            "partner_id": vals.get("partner_id") or vendor.id,
            "date": vals.get("date") or day,
        }
