import mimetypes
from typing import Annotated, Any

from odoo import models
from odoo.exceptions import UserError

from ....lib import office
from ....lib.decoding import decoded
from ....lib.invoice.bundle import File, open_files
from ....lib.message import _lt, translated
from ....lib.outside import outside
from ....lib.toolspec import Id, tool
from ....lib.words import spaced, words_of
from . import queries, rows
from .access_scope import AccessScope
from .changes import is_settable

MAX_ROWS = 200
MAX_ATTACHMENT_BYTES = 25 * 2**20
TEXT_PART = 20_000

ModelName = Annotated[str, "Technical name, such as account.move or res.partner."]
Domain = Annotated[list, 'An Odoo domain, such as [["state", "=", "posted"], ["partner_id.name", "ilike", "tisza"]].']
Fields = Annotated[
    list[str] | None, "Field names or dotted paths. By default, those that people see.", {"maxItems": 60}
]
Limit = Annotated[int, f"At most {MAX_ROWS}.", {"minimum": 1}]
Offset = Annotated[int, {"minimum": 0, "maximum": 1_000_000}]
Order = Annotated[str, "Such as: invoice_date desc"]
GroupBy = Annotated[list[str] | None, "Such as partner_id or invoice_date:month.", {"maxItems": 4}]
Aggregates = Annotated[list[str] | None, "Such as amount_total:sum. Also avg, min, max.", {"maxItems": 10}]


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("read", label=_lt("Searching records"))
    def _search_records(
        self,
        model: ModelName,
        domain: Domain,
        fields: Fields = None,
        limit: Limit = 20,
        order: Order = "",
        offset: Offset = 0,
    ) -> dict[str, Any]:
        """Find records and read their fields. For sums and counts, use group_records."""
        scope = AccessScope(self.env, "read")
        searched = scope.model(model)
        searched.check_access("read")
        queries.check_order(scope, searched, order)
        names, limit = fields or rows.fields_on_screen(scope, searched, "list"), min(limit, MAX_ROWS)
        starts = (scope.path(searched, name)[0] for name in names)
        stored = [field.name for field in starts if field.store]
        with queries.errors_as_advice(self.env):
            domain = queries.checked_domain(scope, searched, domain)
            records = searched.search_fetch(domain, stored, offset, limit, order or None)
            is_last_page = len(records) < limit and (records or not offset)
            total = offset + len(records) if is_last_page else searched.search_count(domain)
        return capped("records", rows.rows_of(records, names), total, offset)

    @tool("read", label=_lt("Reading records"))
    def _read_records(
        self, model: ModelName, ids: Annotated[list[Id], {"maxItems": MAX_ROWS}], fields: Fields = None
    ) -> dict[str, Any]:
        """Read records whose ids you know."""
        scope = AccessScope(self.env, "read")
        records = scope.records(model, ids)
        found = rows.rows_of(records, fields or rows.fields_on_screen(scope, records, "form"))
        if not fields:
            found = [{name: value for name, value in row.items() if value not in (None, [])} for row in found]
        return capped("records", found, len(records))

    @tool("read", label=_lt("Adding up records"))
    def _group_records(
        self,
        model: ModelName,
        domain: Domain,
        group_by: GroupBy = None,
        aggregates: Aggregates = None,
        limit: Limit = 50,
        order: Annotated[str, "Such as: amount_total:sum asc"] = "",
    ) -> dict[str, Any]:
        """Count records and add up their values, in groups or over all. Largest first whatever the sign, or by date."""
        limit = min(limit, MAX_ROWS)
        names, groups = queries.grouped(self.env, model, domain, group_by or [], aggregates or [], order, limit + 1)
        found = rows.as_many_as_fit(rows.as_rows(rows.columns_of_groups(names, groups[:limit])))
        more = {"capped": "There are more groups. Narrow the domain, or raise the limit."}
        return {"groups": found, **(more if len(found) < len(groups) else {})}

    @tool("read", label=_lt("Looking up fields"))
    def _get_fields(
        self, model: ModelName, query: Annotated[str, "Only fields with one of these words in their name."] = ""
    ) -> dict[str, Any]:
        """List a model's fields, with their types and choices."""
        scope, writing = AccessScope(self.env, "read"), AccessScope(self.env, "write")
        described, wanted = scope.model(model), words_of(query)
        described.check_access("read")
        found = []
        # By name, since Odoo 18 would add made-up fields for a user's groups.
        listed = described.fields_get(list(described._fields), ["string", "type", "relation", "selection", "required"])
        for name, facts in listed.items():
            field, text = described._fields[name], spaced(f"{name} {facts['string']}")
            if scope.has_field(field) and (not wanted or any(f" {word}" in text for word in wanted)):
                facts["selection"] = [choice[0] for choice in facts.get("selection", [])[:40]]
                facts["writable"] = is_settable(field) and writing.has_model(described) and writing.has_field(field)
                found.append({"name": name, **{key: value for key, value in facts.items() if value}})
        return capped("fields", rows.as_many_as_fit(found), len(found))

    @tool("read", label=_lt("Reading a file"))
    def _read_attachment(
        self, id: Id, offset: Annotated[int, "The character to go on from.", {"minimum": 0}] = 0
    ) -> dict[str, Any]:
        """Read the text of an attached PDF, image, spreadsheet, Word document or text file."""
        attachment = AccessScope(self.env, "read").records("ir.attachment", [id])
        if attachment.file_size > MAX_ATTACHMENT_BYTES:
            raise UserError(self.env._("%s is larger than 25 MB.", attachment.name))
        text = _text_of(attachment)
        if not text.strip():
            raise UserError(self.env._("No text could be read from %s.", attachment.name))
        end = offset + TEXT_PART
        more = {"capped": f"The text has {len(text)} characters. Go on from offset {end}."} if end < len(text) else {}
        return {"name": attachment.name, "text": text[offset:end], **more}


def _text_of(attachment: models.Model) -> str:
    file = File(attachment.name, attachment.raw or b"")
    if file.data.startswith(office.OLD_FORMAT_START) and not file.name.lower().endswith(".msg"):
        message = f"{file.name}: {translated(attachment.env._, office.OLD_FORMAT)}"
        raise UserError(message)
    # Windows uploads a CSV file as an Excel sheet, so the name counts too.
    kinds = (attachment.mimetype or "", mimetypes.guess_type(file.name)[0] or "")
    if file.data.startswith(b"PK\x03\x04") and "application/zip" not in kinds[1:]:
        try:
            return outside(("text", attachment.checksum), lambda: office.text_of(file.data))
        except office.TooLarge:
            raise UserError(attachment.env._("%s holds too much to read. Save a part of it.", file.name)) from None
    if any(kind.startswith("text/") or kind.endswith(("json", "xml")) for kind in kinds):
        return decoded(file.data, attachment.env.company.country_code)
    return outside(("text", attachment.checksum), lambda: open_files([file]).text)


def capped(name: str, found: list[dict[str, Any]], total: int, offset: int = 0) -> dict[str, Any]:
    result = {name: found, "total": total}
    if offset + len(found) < total:
        result["capped"] = f"Only {len(found)} of {total} are shown. Ask for fewer, or for the next ones."
    return result
