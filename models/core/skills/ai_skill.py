import re
from itertools import count
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import ValidationError

from .... import compat
from ....lib.toolspec import object_schema
from ....lib.words import words_of
from . import content
from .limits import FIXED, limit

CODE = re.compile(r"[a-z][a-z0-9_]*")


class AiSkill(models.Model):
    _name = "ai.skill"
    _inherit = ["ai.rule.source", "ai.checked"]
    _description = "AI Skill"
    _order = "sequence, name, id"
    _rec_names_search = ["name", "code"]

    name = fields.Char(required=True)
    code = fields.Char(required=True, help="How the assistant names it: lower-case letters, digits and underscores.")
    description = fields.Text("When to Use", help="The assistant chooses a skill by this text alone.")
    body = fields.Text("Instructions", help="Loaded only when the skill is used, unless it is always on.")
    activation_mode = fields.Selection(
        [("on_demand", "On demand"), ("always", "Always")],
        "Activation",
        required=True,
        default="on_demand",
        help="An always-on skill is part of every prompt, so it must be short.",
    )
    trigger_keywords = fields.Char(help="Separated by commas. One of them in a message loads the skill by itself.")
    active = fields.Boolean(default=True)
    sequence = fields.Integer(default=10)
    skill_type = fields.Selection([("instructions", "Instructions")], "Type", required=True, default="instructions")
    input_ids = fields.One2many("ai.skill.input", "skill_id", "Inputs", copy=True)
    category = fields.Char(help="Any word that helps you to file it.")
    action_message = fields.Char(help="Shown in the chat while it runs, such as “Checking the exchange rate”.")
    include_context = fields.Boolean(
        "Include Conversation Context",
        default=True,
        help="A model that works for this skill also reads the conversation. An outside service gets only the inputs.",
    )
    is_audited = fields.Boolean("Audit", help="Log each use. A skill with side effects is always logged.")
    content_digest = fields.Char(readonly=True, copy=False)

    _code_unique = compat.Constraint("UNIQUE (code)", "Another skill has this code.")

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        self.browse().check_access("create")
        for values in vals_list:
            self._check_values({"code": None, **values})
        self._check_codes_are_free([values["code"] for values in vals_list])
        skills = super(AiSkill, self.with_context(ai_skills_editing=_EDITING)).create(vals_list).with_env(self.env)
        skills._after_edit()
        return skills

    def write(self, vals: dict) -> bool:
        self.check_access("write")
        self._check_values(vals)
        if "code" in vals:
            self._check_codes_are_free([vals["code"]] * len(self))
        written = super(AiSkill, self.with_context(ai_skills_editing=_EDITING)).write(vals)
        if not vals.keys().isdisjoint(self._content_fields()):
            self._after_edit()
        return written

    def _shown(self, text: str) -> str:
        """A skill's name or the like. Skills are stored in one language, but i18n/ has the factory's wordings."""
        return text and self.env._(text)

    def copy_data(self, default: dict | None = None) -> list[dict]:
        copies = super().copy_data(default)
        for skill, values in zip(self, copies, strict=True):
            own = {"name": self.env._("%s (copy)", skill.name), "code": self._free_code(f"{skill.code[:54]}_copy")}
            values.update({name: value for name, value in own.items() if name not in (default or {})})
        return copies

    @api.onchange("name")
    def _onchange_name(self) -> None:
        suggested = "_".join(words_of(self.name or ""))[:54]
        if not self.code and CODE.fullmatch(suggested):
            self.code = self._free_code(suggested)

    # Checks

    def _check_values(self, values: dict) -> None:
        """Before the database sees them, so that the message is ours."""
        if "code" in values and not CODE.fullmatch(str(values["code"] or "")):
            raise ValidationError(
                self.env._("A skill's code starts with a letter and holds only a-z, 0-9 and _, like “late_payers”.")
            )
        for name in values.keys() & FIXED.keys():
            if len(str(values[name])) > FIXED[name]:
                label = self._fields[name]._description_string(self.env)
                raise ValidationError(
                    self.env._("%(field)s can have at most %(limit)s characters.", field=label, limit=FIXED[name])
                )

    def _check_codes_are_free(self, codes: list[str]) -> None:
        others = self._all_skills().search([("code", "in", codes), ("id", "not in", self.ids)], limit=1)
        if others or len(set(codes)) < len(codes):
            raise ValidationError(
                self.env._("Another skill, perhaps an archived one, has the code “%s”.", others.code or codes[0])
            )

    @api.constrains("body", "activation_mode", "active")
    def _check_limits(self) -> None:
        for skill in self._bound_by_limits():
            most = limit(self.env, "always_on_length" if skill.activation_mode == "always" else "body_length")
            if len(skill.body or "") > most:
                raise ValidationError(
                    self.env._(
                        "The instructions of “%(skill)s” have %(length)s characters, and this kind of skill may have "
                        "%(limit)s. Shorten them, or raise the limit in Settings.",
                        skill=skill.name,
                        length=len(skill.body),
                        limit=most,
                    )
                )
        always_on = [("activation_mode", "=", "always"), ("active", "=", True)]
        most = limit(self.env, "always_on_count")
        if self._bound_by_limits().filtered_domain(always_on) and self._all_skills().search_count(always_on) > most:
            raise ValidationError(
                self.env._(
                    "At most %s skills can be always on. Put one on demand, or raise the limit in Settings.", most
                )
            )

    def _bound_by_limits(self) -> models.Model:
        return self.filtered("active")

    def _all_skills(self) -> models.Model:
        return self.sudo().with_context(active_test=False).browse()

    def _free_code(self, wanted: str) -> str:
        candidates = (wanted if number == 1 else f"{wanted}_{number}" for number in count(1))
        return next(code for code in candidates if not self._all_skills().search_count([("code", "=", code)]))

    # Content

    def _content_fields(self) -> list[str]:
        """What counts as an edit and goes into a version. Archiving, reordering and filing do not."""
        return [
            *("name", "description", "body", "activation_mode", "trigger_keywords"),
            *("skill_type", "input_ids", "action_message", "include_context"),
        ]

    def _after_edit(self) -> None:
        """Runs once an edit of the skills or their parts is complete."""
        if self.env.context.get("ai_skills_editing") is _EDITING:
            return
        for skill in self.sudo().exists():
            self.env[f"ai.skill.type.{skill.skill_type}"]._check(skill)
            if (digest := content.digest(skill)) != skill.content_digest:
                skill.content_digest = digest

    # Using

    def _live(self) -> models.Model:
        """The skill as it is used, which is not always as its form shows it. Read every content field from this."""
        return self

    def _executes(self) -> bool:
        return self._live().skill_type != "instructions"

    def _type(self) -> models.AbstractModel:
        return self.env[f"ai.skill.type.{self._live().skill_type}"]

    def _instructions(self) -> dict[str, Any]:
        """What a model gets when it loads the skill."""
        return {"instructions": self._live().body or ""}

    def _input_schema(self) -> dict[str, Any]:
        inputs = self._live().input_ids
        return object_schema({item.name: item._schema() for item in inputs}, inputs.filtered("required").mapped("name"))

    def _inputs_for(self, record: models.Model) -> dict[str, int]:
        """The inputs that this record can fill, such as the one on screen or a work item's."""
        fitting = self._live().input_ids.filtered(lambda item: item.type == "record" and item.model == record._name)
        return dict.fromkeys(fitting[:1].mapped("name"), record.id)


# A client can write the context, but can't put this object in it.
_EDITING = object()
