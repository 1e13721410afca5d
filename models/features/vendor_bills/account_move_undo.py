"""Taking a fill back: on request, or because a person was entering the same bill."""

from odoo import Command, api, fields, models
from odoo.exceptions import UserError

from .filling import write_draft
from .snapshot import header_of, line_from, lines_of

STAMP = "ai_skills_fill_stamp"
# A line that stays would mean something else without these.
_MEANING_OF_LINES = ("move_type", "currency_id", "invoice_currency_rate")


class AccountMove(models.Model):
    _inherit = "account.move"

    ai_skills_fill_stamp = fields.Integer(
        compute="_compute_ai_skills_fill_stamp",
        compute_sudo=True,
        help="Names the last fill. A form sends back the one that it loaded, which shows whether it has missed one.",
    )

    @api.depends("ai_skills_review_ids.outcome", "ai_skills_review_ids.written")
    def _compute_ai_skills_fill_stamp(self) -> None:
        for move in self:
            review = move.ai_skills_review_id
            line_ids = review.written["lines"] if review.outcome == "filled" else ()
            move.ai_skills_fill_stamp = max(map(int, line_ids), default=0)

    def write(self, vals: dict) -> bool:
        if STAMP in vals:
            vals = dict(vals)
            seen = vals.pop(STAMP)
            if len(self) == 1 and self.state == "draft" and self[STAMP] not in (0, seen):
                vals = self._ai_skills_give_way(vals)
        return super().write(vals)

    def action_ai_skills_undo(self) -> None:
        self.check_access("write")
        for bill in self:
            if bill.state != "draft" or not bill.ai_skills_is_filled:
                raise UserError(self.env._("Only a draft that AI has filled can be undone."))
            bill._ai_skills_undo()
            is_empty = not bill.invoice_line_ids.filtered("ai_skills_basis")
            kept = self.env._("The AI fill was undone, but for the lines that were changed since.")
            bill._message_log(body=self.env._("The AI fill was undone.") if is_empty else kept)

    def _ai_skills_undo(self) -> dict[int, int]:
        """Gives the new id of each line from Odoo's own import that came back."""
        review = self.sudo().ai_skills_review_id
        before, written, lines = review.before, review.written, lines_of(self)
        ours = [key for key, values in written["lines"].items() if lines.get(key) == values]
        header = {
            name: before["header"][name]
            for name, value in header_of(self).items()
            if value == written["header"][name] != before["header"][name]
            and not (name in _MEANING_OF_LINES and len(ours) < len(lines))
        }
        restored = before["lines"] if len(ours) == len(lines) else {}
        commands = [Command.delete(int(key)) for key in ours]
        commands += [
            Command.create({**line_from(restored[key]), "is_imported": True}) for key in sorted(restored, key=int)
        ]
        write_draft(self, header, commands)
        review.todo_id.unlink()
        review.write(
            {"outcome": "undone", **dict.fromkeys(("blocker", "reason_words", "checks", "before", "written"), False)}
        )
        return dict(zip(sorted(map(int, restored)), sorted(self._ai_skills_product_lines().ids), strict=False))

    def _ai_skills_give_way(self, vals: dict) -> dict:
        """The form never showed our lines, so the person's replace them."""
        self.check_access("write")
        review = self.sudo().ai_skills_review_id
        replaced, ours = set(map(int, review.before["lines"])), set(map(int, review.written["lines"]))
        commands = vals.get("invoice_line_ids") or []
        if not any(_adds_an_amount(command) or command[1] in replaced for command in commands):
            return {name: value for name, value in vals.items() if name != "tax_totals"}
        new_ids = self._ai_skills_undo()
        self._message_log(body=self.env._("The AI fill was taken back, since you were entering this bill meanwhile."))
        commands = [
            [command[0], new_ids.get(command[1], command[1]), *command[2:]]
            for command in commands
            if command[0] == Command.CREATE or command[1] not in ours
        ]
        # The form worked these out with both sets of lines.
        kept = {name: value for name, value in vals.items() if name not in ("line_ids", "tax_totals")}
        return {**kept, "invoice_line_ids": commands}


def _adds_an_amount(command: list) -> bool:
    return command[0] == Command.CREATE and command[2].get("display_type", "product") == "product"
