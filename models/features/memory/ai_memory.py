from collections import defaultdict
from datetime import timedelta
from textwrap import shorten
from typing import Any

from psycopg2.errors import UniqueViolation

from odoo import api, fields, models
from odoo.exceptions import AccessError, ValidationError
from odoo.tools.sql import create_index

from ....lib.memory.preferences import sounds_standing
from ....lib.memory.secrets import secret_in
from ....lib.search.terms import fingerprint
from ....lib.storable import is_storable
from .partitions import SHARED, audience_key, partition_key

MAX_CHARACTERS, MAX_SUBJECT_CHARACTERS = 4_000, 200
WORKING_LIFE, REVIEW_PERIOD = timedelta(days=1), timedelta(days=180)
TYPES = [("working", "Working"), ("episodic", "Episodic"), ("semantic", "Semantic"), ("archive", "Archive")]
SCOPES = [("user", "User"), ("agent", "Agent"), ("run", "Run"), ("company", "Company"), ("system", "System")]
# What a person may set. Code sets the rest.
EDITABLE = {"content", "subject", "memory_type", "scope", "company_id", "assistant_id"}
EDITABLE |= {"is_standing", "expiry_date", "review_date"}
# What `_completed` reads.
DEFINING = EDITABLE | {"user_id", "supervisor_id", "conversation_id", "run_id", "state", "active"}


class AiMemory(models.Model):
    _name = "ai.memory"
    _inherit = ["ai.checked"]
    _description = "AI Memory"
    _order = "id desc"
    _rec_name = "content"

    content = fields.Text("Memory", required=True)
    subject = fields.Char(help="Who or what it is about. A search that names the subject finds it sooner.")
    memory_type = fields.Selection(
        TYPES,
        "Type",
        required=True,
        default="semantic",
        help="Working: a note that expires. Episodic: something that happened. Semantic: a lasting fact. "
        "Archive: found only when the archive is asked for.",
    )
    scope = fields.Selection(
        SCOPES,
        required=True,
        default="user",
        help="User: yours alone. Agent: yours, with one assistant. Run: yours, in one conversation. "
        "Company and System: for every AI user in the company, or in all companies.",
    )
    is_standing = fields.Boolean("Standing Preference", help="Given to the assistant with every message.")
    company_id = fields.Many2one(
        "res.company",
        default=lambda self: self.env.company,
        ondelete="cascade",
        help="Empty a memory's company to have it in all of yours.",
    )
    assistant_id = fields.Many2one("ai.assistant")
    expiry_date = fields.Datetime("Expires On")
    review_date = fields.Date("Review On")

    user_id = fields.Many2one("res.users", "Owner", readonly=True, copy=False, index=True, ondelete="cascade")
    supervisor_id = fields.Many2one(
        "res.users", readonly=True, copy=False, index="btree_not_null", help="Of the agent that saved it."
    )
    # One of these holds a memory whose scope is the run.
    conversation_id = fields.Many2one(
        "ai.conversation", readonly=True, copy=False, index="btree_not_null", ondelete="cascade"
    )
    run_id = fields.Many2one("ai.run", readonly=True, copy=False, index="btree_not_null", ondelete="cascade")
    source = fields.Selection(
        [
            ("person", "Entered by a person"),
            ("call", "Saved by a script or plan"),
            ("assistant", "Saved by the assistant"),
            ("outside", "Proposed after reading outside content"),
            ("promotion", "Shared on request"),
        ],
        readonly=True,
        copy=False,
    )
    source_run_id = fields.Many2one("ai.run", "Saved In", readonly=True, copy=False, index="btree_not_null")
    state = fields.Selection([("proposed", "To Confirm"), ("confirmed", "In Use")], readonly=True, copy=False)
    forget_proposed = fields.Boolean("Forgetting Proposed", readonly=True, copy=False)
    replaces_id = fields.Many2one("ai.memory", "Would Replace", readonly=True, copy=False, index="btree_not_null")
    successor_id = fields.Many2one(
        "ai.memory", "Replaced By", readonly=True, copy=False, index="btree_not_null", ondelete="cascade"
    )
    active = fields.Boolean("Current", default=True, readonly=True, copy=False)
    is_editable = fields.Boolean(compute="_compute_is_editable")

    # The keys of its audience and of its partition: see partitions.py.
    place = fields.Char(copy=False, groups=fields.NO_ACCESS)
    shelf = fields.Char(copy=False, index="btree_not_null", groups=fields.NO_ACCESS, help="Empty while not in use.")
    digest = fields.Char(copy=False, groups=fields.NO_ACCESS)

    def init(self) -> None:
        self.env.cr.execute(
            """CREATE UNIQUE INDEX IF NOT EXISTS ai_memory_once_index
                   ON ai_memory (digest, place, coalesce(subject, '')) WHERE active"""
        )
        create_index(self.env.cr, "ai_memory_standing_index", self._table, ["shelf"], where="is_standing")
        episodic = "memory_type = 'episodic'"
        create_index(self.env.cr, "ai_memory_episodes_index", self._table, ["shelf", "id"], where=episodic)

    @api.depends_context("uid")
    @api.depends("content")
    def _compute_display_name(self) -> None:
        """Odoo shows a name with the superuser's rights, as in a relation or an access error."""
        readable = set(self._origin.sudo(False)._filtered_access("read").ids)
        for memory in self:
            text = memory.content if memory._origin.id in readable else ""
            memory.display_name = shorten(text or "", 80, placeholder="…") or self.env._("Memory")

    @api.depends_context("uid")
    @api.depends("active", "scope")
    def _compute_is_editable(self) -> None:
        for memory in self:
            memory.is_editable = not memory._origin or (memory.active and memory._origin.has_access("write"))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> models.Model:
        """A text that its audience has already gives that memory."""
        self.browse().check_access("create")
        # An empty context, since a client's could hold defaults for any field.
        store = self.with_env(self.env(context={}, su=True))
        rows = [self._completed(self._with_defaults(values)) for values in vals_list]
        known, fresh = store._with_same_text(rows), []
        for row in rows:
            if not (duplicate := _duplicate_among(known, row)):
                known[row["digest"], row["place"]].append(duplicate := row)
                fresh.append(row)
            row["duplicate"] = duplicate
        duplicates = [row.pop("duplicate") for row in rows]
        try:
            with self.env.cr.savepoint():
                created = super(AiMemory, store).create(fresh)
        except UniqueViolation:
            # Another transaction has just saved the same. As a conflict, it is tried again and finds that memory.
            self.env.cr.execute("DO $$ BEGIN RAISE serialization_failure; END $$", log_exceptions=False)
        self.env["ai.memory.index"]._add(created)
        for row, memory in zip(fresh, created, strict=True):
            row["id"] = memory.id
        for row, duplicate in zip(rows, duplicates, strict=True):
            if row is not duplicate:
                store.browse(duplicate["id"])._saved_again(row)
        return self.browse(duplicate["id"] for duplicate in duplicates)

    def write(self, vals: dict[str, Any]) -> bool:
        self.check_access("write")
        self._check_editable(vals)
        if DEFINING.isdisjoint(vals):
            return super().write(vals)
        for memory in self.sudo():
            before = memory.read(list(DEFINING | {"shelf"}), load=None)[0]
            row = self._completed({**before, **vals})
            if row["active"] and _duplicate_among(memory._with_same_text([row]), row):
                raise ValidationError(self.env._("Another memory says the same already."))
            changes = {name: value for name, value in row.items() if name not in before or value != before[name]}
            if changes.keys() & {"content", "subject", "is_standing", "active"}:
                memory._withdraw_sharing_request()
            super(AiMemory, memory).write(changes)
            if changes.keys() & {"content", "subject", "shelf"}:
                self.env["ai.memory.index"]._renew(memory)
        return True

    def unlink(self) -> bool:
        """Its earlier versions go with it."""
        self.check_access("unlink")
        versions = earlier = self.sudo().with_context(active_test=False).exists()
        while earlier := earlier.search([("successor_id", "in", earlier.ids)]) - versions:
            versions |= earlier
        versions._erase_copies()
        return super(AiMemory, versions).unlink()

    def _check_editable(self, values: dict[str, Any]) -> None:
        if not self.env.su and (fixed := values.keys() - EDITABLE):
            raise AccessError(self.env._("These fields of a memory can't be set: %s.", ", ".join(sorted(fixed))))

    def _with_defaults(self, values: dict[str, Any]) -> dict[str, Any]:
        values = {name: value for name, value in values.items() if (name, value) != ("user_id", self.env.uid)}
        self._check_editable(values)
        defaults: dict[str, Any] = dict.fromkeys(DEFINING | {"source_run_id", "replaces_id", "forget_proposed"}, False)
        defaults.update(memory_type="semantic", scope="user", company_id=self.env.company.id, is_standing=None)
        return {**defaults, "source": "person", "state": "confirmed", "active": True, **values}

    def _completed(self, values: dict[str, Any]) -> dict[str, Any]:
        """All of a memory's values, checked, with those that follow from them."""
        row = {**values, **{name: str(values[name] or "").strip() for name in ("content", "subject")}}
        scope, memory_type = row["scope"], row["memory_type"]
        if scope not in dict(SCOPES) or memory_type not in dict(TYPES):
            raise ValidationError(self.env._("A memory needs one of the known types and scopes."))
        self._check_text(row["content"], row["subject"])
        row.update(self._audience(row))
        if row["is_standing"] is None:
            row["is_standing"] = memory_type == "semantic" and sounds_standing(row["content"], row["subject"])
        audience, is_in_use = audience_key(row), row["active"] and row["state"] == "confirmed"
        return row | {
            "subject": row["subject"] or False,
            "expiry_date": memory_type == "working" and (row["expiry_date"] or fields.Datetime.now() + WORKING_LIFE),
            "review_date": scope in SHARED and (row["review_date"] or fields.Date.today() + REVIEW_PERIOD),
            "place": audience,
            "shelf": is_in_use and partition_key(audience, memory_type),
            "digest": fingerprint(row["content"]),
        }

    def _audience(self, row: dict[str, Any]) -> dict[str, Any]:
        scope, company_id = row["scope"], row["company_id"]
        if company_id and not self.env.su and company_id not in self.env.companies.ids:
            raise AccessError(self.env._("A memory can only belong to a company that you are working in."))
        values = {} if scope == "run" else {"conversation_id": False, "run_id": False}
        if scope in SHARED:
            if not self.env.su:
                self._check_may_share()
            company_id = scope == "company" and (company_id or self.env.company.id)
            return {**values, "user_id": False, "supervisor_id": False, "company_id": company_id}
        if scope == "agent" and not row["assistant_id"]:
            values["assistant_id"] = self.env.ref("ai_skills.default_assistant").id
        return {**values, "user_id": row["user_id"] or self.env.uid}

    def _check_may_share(self) -> None:
        if not self.env.user._is_superuser() and not self.env.user.has_group("ai_skills.group_ai_admin"):
            raise AccessError(
                self.env._(
                    "Company and system memories need an AI Administrator. "
                    "Save it as your own, then ask to share it in AI > Memory > Memories."
                )
            )

    def _check_text(self, content: str, subject: str) -> None:
        if not content:
            raise ValidationError(self.env._("A memory can't be empty."))
        if len(content) > MAX_CHARACTERS or len(subject) > MAX_SUBJECT_CHARACTERS:
            raise ValidationError(
                self.env._(
                    "A memory can have at most %(content)s characters, and its subject %(subject)s.",
                    content=MAX_CHARACTERS,
                    subject=MAX_SUBJECT_CHARACTERS,
                )
            )
        # Together, since the subject could be the label of a secret.
        text = f"{subject}: {content}" if subject else content
        if not is_storable(text):
            raise ValidationError(self.env._("The text holds a character that can't be stored."))
        if kind := secret_in(text):
            what = {
                "password": self.env._("a password or PIN"),
                "key": self.env._("an API key or token"),
                "card": self.env._("a card number"),
                "identity": self.env._("the number of an identity document"),
            }[kind]
            raise ValidationError(self.env._("This seems to hold %s, which is never remembered. Leave it out.", what))

    def _with_same_text(self, rows: list[dict[str, Any]]) -> dict[tuple[str, str], list[dict[str, Any]]]:
        """The other memories that have these rows' texts, by digest and audience."""
        domain = [(name, "in", list({row[name] for row in rows})) for name in ("digest", "place")]
        known = defaultdict(list)
        for memory in self.search_fetch([*domain, ("active", "=", True)], ["digest", "place", "subject"]) - self:
            known[memory.digest, memory.place].append({"id": memory.id, "subject": memory.subject})
        return known


def _duplicate_among(known: dict[tuple[str, str], list[dict[str, Any]]], row: dict[str, Any]) -> dict[str, Any] | None:
    """The same words about two subjects are two facts."""
    for other in known[row["digest"], row["place"]]:
        if not (row["subject"] and other["subject"]) or fingerprint(row["subject"]) == fingerprint(other["subject"]):
            return other
    return None
