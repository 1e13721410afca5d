"""Taking a fill back: on request, or because a person was entering the same bill."""

from odoo import Command, models

from .filling import write_draft
from .snapshot import header_of, line_from, lines_of

# A line that stays would mean something else without these.
_MEANING_OF_LINES = ("move_type", "currency_id", "invoice_currency_rate")


def undo_fill(bill: models.Model) -> dict[int, int]:
    """Take back what nobody has changed since. Gives the new id of each line of Odoo's import that came back."""
    review = bill.sudo().ai_skills_review_id
    before, written, lines = review.before, review.written, lines_of(bill)
    ours = [key for key, values in written["lines"].items() if lines.get(key) == values]
    header = {
        name: before["header"][name]
        for name, value in header_of(bill).items()
        if value == written["header"][name] != before["header"][name]
        and not (name in _MEANING_OF_LINES and len(ours) < len(lines))
    }
    restored = before["lines"] if len(ours) == len(lines) else {}
    commands = [Command.delete(int(key)) for key in ours]
    commands += [Command.create({**line_from(restored[key]), "is_imported": True}) for key in sorted(restored, key=int)]
    if "person" in bill.invoice_line_ids.mapped("ai_skills_basis"):
        # The vendor's other drafts would hand the same choice back.
        domain = [("vendor_id", "=", review.vendor_id.id), ("company_id", "=", bill.company_id.id)]
        review.search([*domain, ("outcome", "=", "filled"), ("chosen_lines", "!=", False)]).chosen_lines = False
    write_draft(bill, header, commands)
    review.todo_id.unlink()
    review.write(
        {"outcome": "undone", **dict.fromkeys(("blocker", "reason_words", "checks", "before", "written"), False)}
    )
    return dict(zip(sorted(map(int, restored)), sorted(bill._ai_skills_product_lines().ids), strict=False))


def give_way(bill: models.Model, vals: dict) -> dict:
    """Gives the values to save from a form that never showed our lines. The person's lines replace them."""
    bill.check_access("write")
    review = bill.sudo().ai_skills_review_id
    replaced, ours = set(map(int, review.before["lines"])), set(map(int, review.written["lines"]))
    commands = vals.get("invoice_line_ids") or []
    if not any(_adds_an_amount(command) or command[1] in replaced for command in commands):
        return {name: value for name, value in vals.items() if name != "tax_totals"}
    new_ids = undo_fill(bill)
    bill._message_log(body=bill.env._("The AI fill was taken back, since you were entering this bill meanwhile."))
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
