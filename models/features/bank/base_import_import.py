"""Teaches Odoo's own import to read bank statements. Its screen, file readers and loading stay as they are."""

from typing import Any

from odoo import models
from odoo.addons.base_import.models.base_import import ImportValidationError

from ....lib.decoding import decoded
from ....lib.message import translated
from ....lib.statement.errors import StatementError
from ....lib.statement.headings import suggested_fields
from ....lib.statement.table import Rows, csv_rows, table_in
from .statement_import import StatementImport

MAX_MEGABYTES = 10
STORED_FIELDS = (
    *("date", "amount", "payment_ref", "partner_name", "account_number", "transaction_type", "ref", "partner_id"),
    *("amount_currency", "foreign_currency_id", "journal_id"),
)
# The option that hands the finished rows down through Odoo's own steps.
READY = "ai_skills_ready"


class BaseImportImport(models.TransientModel):
    _inherit = "base_import.import"

    def parse_preview(self, options: dict[str, Any], count: int = 10) -> dict[str, Any]:
        if not self._ai_skills_is_statement():
            return super().parse_preview(options, count)
        # Odoo guesses formats from the first ten rows, and would keep its guess for the next file.
        chosen = {name: options.get(name) or "" for name in ("date_format", "datetime_format")}
        options = {**options, "has_headers": True}
        preview = super().parse_preview(options, count)
        if "error" in preview:
            return preview
        options.update(chosen)
        preview["fields"] = self._ai_skills_offered_fields(preview["fields"])
        if not options.get("keep_matches"):
            offered = [False, *(field["name"] for field in preview["fields"])]
            earlier = [("res_model", "=", self.res_model), ("field_name", "in", offered)]
            remembered = {one.column_name: one.field_name for one in self.env["base_import.mapping"].search(earlier)}
            suggested = suggested_fields(self._read_file(options)[1], remembered)
            preview["matches"] = {column: [name] for column, name in suggested.items()}
        return preview

    def execute_import(self, fields: list, columns: list, options: dict[str, Any], dryrun: bool = False) -> dict:
        """A file with Odoo's own ids changes lines that were exported, and is no statement."""
        if not self._ai_skills_is_statement() or {"id", ".id"}.intersection(fields):
            return super().execute_import(fields, columns, options, dryrun)
        start = int(options.get("skip") or 0)
        try:
            statement = StatementImport(self.env, self._read_file(options)[1], fields, options.get("date_format") or "")
            end = start + int(options.get("limit") or statement.size)
            ready = statement.rows_to_load(start, end)
        except (ValueError, ImportValidationError) as error:
            return {"messages": [vars(ImportValidationError(translated(self.env._, error)))]}
        # A number in a heading that we gave means something else in the next bank's file.
        columns = ["" if str(column).startswith("#") else column for column in columns]
        result = super().execute_import(fields, columns, {**options, READY: ready, "skip": 0, "limit": None}, dryrun)
        notes = [] if start or result["messages"] else statement.notes()
        return {**result, "nextrow": end if end < statement.size else 0, "ai_skills_notes": notes}

    def _ai_skills_is_statement(self) -> bool:
        return self.ensure_one().res_model == "account.bank.statement.line"

    def _ai_skills_offered_fields(self, odoos: list[dict[str, Any]]) -> list[dict[str, Any]]:
        env, by_name = self.env, {field["name"]: {**field, "fields": [], "required": False} for field in odoos}
        labels = {
            "partner_name": env._("Name at the Bank"),
            "debit": env._("Money Out"),
            "credit": env._("Money In"),
            "direction": env._("In or Out"),
            "balance": env._("Balance"),
            "fee": env._("Fee"),
            "bank_id": env._("Transaction ID"),
            "currency": env._("Currency"),
            "status": env._("Status"),
        }
        for name, label in labels.items():
            by_name[name] = {**by_name.get(name, by_name["amount"]), "id": name, "name": name, "string": label}
        return [by_name[name] for name in dict.fromkeys((*STORED_FIELDS, *labels)) if name in by_name]

    def _read_file(self, options: dict[str, Any]) -> tuple[int, Rows]:
        if not self._ai_skills_is_statement():
            return super()._read_file(options)
        if len(self.file or b"") > MAX_MEGABYTES * 2**20:
            raise ImportValidationError(self.env._("A statement can have %s MB. Split it.", MAX_MEGABYTES))
        try:
            table = table_in(super()._read_file(options)[1] if self.file else [])
        except StatementError as error:
            raise ImportValidationError(translated(self.env._, error)) from error
        return len(table), table

    def _read_csv(self, options: dict[str, Any]) -> tuple[int, Rows]:
        """Odoo's own finds no separator under a title, and takes Hungarian letters for others."""
        if not self._ai_skills_is_statement():
            return super()._read_csv(options)
        encoding, country = options.get("encoding"), self.env.company.account_fiscal_country_id.code
        text = self.file.decode(encoding).removeprefix("\ufeff") if encoding else decoded(self.file, country)
        rows = csv_rows(text, options.get("separator") or "", options.get("quoting") or '"')
        return len(rows), rows

    def _convert_import_data(self, fields: list, options: dict[str, Any]) -> tuple[Rows, list[str]]:
        return options[READY] if READY in options else super()._convert_import_data(fields, options)

    def _parse_import_data(self, data: Rows, import_fields: list[str], options: dict[str, Any]) -> Rows:
        return data if READY in options else super()._parse_import_data(data, import_fields, options)
