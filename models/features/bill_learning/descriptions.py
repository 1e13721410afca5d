"""What was learnt of a vendor's layouts, in words."""

from collections.abc import Iterator

from markupsafe import Markup

from odoo import api

from ....lib.invoice.learning.layouts import by_layout, combined
from ....lib.invoice.lesson import Lesson, Place
from ..vendor_bills import notes
from .ai_bill_lesson import Taught


def describe(env: api.Environment, taught: list[Taught]) -> Markup:
    """A paragraph for each layout, which names the bills that taught it."""
    parts = []
    for indexes in by_layout([each.lesson for each in taught]):
        bills = env["account.move"].browse([taught[index].bill_id for index in indexes[:3]])._filtered_access("read")
        lesson = combined([taught[index].lesson for index in indexes])
        source = env._("Learnt from %s:", notes.links(bills))
        parts.append(Markup("<p class='mb-1'>%s</p>%s") % (source, notes.bullets(_sentences(env, lesson))))
    return Markup().join(parts)


def _sentences(env: api.Environment, lesson: Lesson) -> Iterator[str]:
    names = {
        "number": env._("Invoice number"),
        "issue_date": env._("Issue date"),
        "due_date": env._("Due date"),
        "delivery_date": env._("Delivery date"),
        "tax": env._("Tax"),
        "total": env._("Total"),
    }
    for name, label in names.items():
        if taught := lesson.fields.get(name):
            yield f"{label}: " + "; ".join(dict.fromkeys(_where(env, place) for place in taught.places))
    if lesson.number:
        yield env._("Its numbers look like %s.", lesson.number)
    if lesson.date_order in ("dmy", "mdy"):
        yield env._("Dates give the day first.") if lesson.date_order == "dmy" else env._("Dates give the month first.")
    if lesson.accepted_conflicts:
        yield env._("That total counts, although the page shows another.")
    yield from _decisions(env, lesson)
    if marks := [mark.partition(":")[2] for mark in lesson.marks if not mark.startswith("name:")]:
        yield env._("Where its name can't be read, it is recognised by: %s.", ", ".join(marks))


def _decisions(env: api.Environment, lesson: Lesson) -> Iterator[str]:
    if lesson.title and lesson.title.kind == "credit_note":
        yield env._("A document headed “%s” is a credit note.", " / ".join(lesson.headings))
    elif lesson.title and lesson.headings:
        yield env._("A document headed “%s” is a bill.", " / ".join(lesson.headings))
    elif lesson.title:
        yield env._("It is a bill, although it has no title.")
    if lesson.sign and lesson.sign.kind == "invoice":
        yield env._("It is a charge, although it looks like a refund.")
    elif lesson.sign:
        yield env._("It is a refund, although the page leaves that open.")


def _where(env: api.Environment, place: Place) -> str:
    if place.direction == "before":
        return env._("after “%s”", place.label)
    if place.direction == "above":
        return env._("under “%s”", place.label)
    return env._("at the same spot on page %s, with no label", place.page + 1)
