import base64
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import ValidationError

from ....lib.message import translated
from ....lib.search import files
from ....lib.search.passages import passages_of

MAX_NAME_CHARACTERS = 200
# Changing one of these changes the indexed words, or who may find them.
INDEXED = {"name", "group_ids", "company_id", "active"}


class AiDocument(models.Model):
    _name = "ai.document"
    _inherit = ["ai.checked"]
    _description = "AI Company Document"
    _order = "name, id"

    name = fields.Char(required=True, size=MAX_NAME_CHARACTERS, help="Answers cite it by this name.")
    datas = fields.Binary("File", required=True)
    file_name = fields.Char()
    active = fields.Boolean(default=True)
    # Restricted, since losing its last group would open a document to everyone.
    group_ids = fields.Many2many(
        "res.groups", string="Groups", ondelete="restrict", help="Leave empty to open it to every AI user."
    )
    company_id = fields.Many2one(
        "res.company",
        default=lambda self: self.env.company,
        ondelete="cascade",
        help="Leave empty to open it to all companies.",
    )
    has_pages = fields.Boolean(readonly=True, copy=False, help="Its pages are known, so that they can be cited.")
    passage_ids = fields.One2many("ai.document.passage", "document_id", groups=fields.NO_ACCESS)
    passage_count = fields.Integer("Passages", readonly=True, copy=False)
    partition = fields.Char(readonly=True, copy=False, help="Its part of the search index. Empty while archived.")

    @api.depends_context("uid")
    @api.depends("name")
    def _compute_display_name(self) -> None:
        """In developer mode, Odoo's access error names the record that it denies."""
        readable = set(self._origin.sudo(False)._filtered_access("read").ids)
        for document in self:
            is_shown = not document._origin or document._origin.id in readable
            document.display_name = (is_shown and document.name) or self.env._("Document")

    @api.onchange("file_name")
    def _onchange_file_name(self) -> None:
        self.name = self.name or PurePath(self.file_name or "").stem

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> models.Model:
        self.browse().check_access("create")
        texts = [self._text_of(values.get("name"), values.get("datas")) for values in vals_list]
        # A scan that Odoo had shrunk would be harder to read.
        documents = super(AiDocument, self.with_context(image_no_postprocess=True)).create(vals_list)
        for document, text in zip(documents.sudo(), texts, strict=True):
            document._replace_text(text)
        return documents.with_env(self.env)

    def write(self, vals: dict[str, Any]) -> bool:
        self.check_access("write")
        text = self._text_of(vals.get("name") or self[:1].name, vals["datas"]) if self and "datas" in vals else None
        written = super(AiDocument, self.with_context(image_no_postprocess=True)).write(vals)
        for document in self.sudo():
            if text:
                document._replace_text(text)
            elif not INDEXED.isdisjoint(vals):
                self.env["ai.document.index"]._remove(document.passage_ids.ids)
                document._index(document.passage_ids)
        return written

    def _text_of(self, name: str | None, datas: Any) -> files.FileText:
        try:
            data = base64.b64decode(datas or b"")
        except (ValueError, TypeError):
            raise ValidationError(self.env._("The file must be given in base64.")) from None
        try:
            text = files.text_of(data, self.env.company.country_code)
        except files.UnreadableFile as error:
            raise self._refusal(name, translated(self.env._, error)) from None
        return text

    def _refusal(self, name: str | None, reason: str) -> ValidationError:
        return ValidationError(
            self.env._("The file for “%(name)s” can't be used. %(reason)s", name=name or "", reason=reason)
        )

    def _replace_text(self, text: files.FileText) -> None:
        self.passage_ids.unlink()
        self.has_pages = text.has_pages
        self._add_pages(enumerate(text.pages, 1), text.are_sheets)

    def _add_pages(self, pages: Iterable[tuple[int, str]], are_sheets: bool = False) -> None:
        rows = [{**passage._asdict(), "document_id": self.id} for passage in passages_of(pages, are_sheets)]
        self._index(self.passage_ids.create(rows))

    def _index(self, passages: models.Model) -> None:
        """Its other passages must be indexed already."""
        audience = [self.company_id.id or 0, *sorted(self.group_ids.ids)]
        partition = self.active and "/".join(map(str, audience))
        self.write({"partition": partition, "passage_count": len(self.passage_ids)})
        if partition:
            texts = [f"{self.name} {passage.section or ''} {passage.text}" for passage in passages]
            self.env["ai.document.index"]._insert(passages.ids, [partition] * len(texts), texts)
