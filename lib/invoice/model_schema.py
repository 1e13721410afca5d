"""What a model is asked about a document, and its answer as an `Invoice`."""

from datetime import date
from decimal import Decimal
from typing import Any, get_args

from jsonschema import Draft202012Validator

from ..fence import RULE
from .values import Invoice, Kind, Line, Party, TaxGroup

INSTRUCTIONS = f"""\
You copy the facts of one supplier's invoice into the given JSON schema.
{RULE}
Copy only what it prints. Calculate nothing and guess nothing: give an empty string or list for what is not printed.
Write amounts and rates with a point for decimals and without grouping, as in -1234.50. Write dates as YYYY-MM-DD.
Keep the signs that the document prints. Write the invoice number exactly as printed.
The total includes tax and rounding. A payment already made does not lower it.
The supplier issued the document, and the buyer is asked to pay it.
"""
_MAX_LINES = 1000


def _text(description: str) -> dict[str, Any]:
    return {"type": "string", "description": description}


def _list(items: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}


def _record(**fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


_PARTY = _record(name=_text("Name"), tax_number=_text("VAT or tax number"))
# No unions, optional keys or bounds: the providers' strict modes each limit those in their own way.
SCHEMA = _record(
    kind={"type": "string", "enum": list(get_args(Kind))},
    invoice_count={"type": "integer", "description": "How many different invoices the document holds"},
    number=_text("This document's own number, not that of an order or of an invoice that it cites"),
    issue_date=_text("Date of issue"),
    delivery_date=_text("Date of delivery or fulfilment"),
    due_date=_text("Date by which to pay"),
    supplier=_PARTY,
    buyer=_PARTY,
    bank_accounts=_list(_text("An account that the supplier asks to be paid to")),
    currency=_text("ISO 4217 code of the amounts"),
    prices_include_tax={"type": "boolean", "description": "Whether the lines' amounts include tax"},
    lines=_list(
        _record(
            description=_text("An item, or a discount or charge on the whole document"),
            quantity=_text("Quantity"),
            unit_price=_text("Price of one unit"),
            tax_rate=_text("In percent"),
            amount=_text("The line's amount. Negative where it lowers the total"),
        )
    ),
    taxes=_list(_record(rate=_text("In percent"), base=_text("Net amount at this rate"), amount=_text("Its tax"))),
    net=_text("Total without tax"),
    tax=_text("Total tax. 0 if none is charged"),
    rounding=_text("Rounding added to the total"),
    total=_text("Total with tax"),
)
_VALIDATOR = Draft202012Validator(SCHEMA)


def parse_answer(answer: object) -> Invoice:
    """Only what the model stated, none of it checked. Raises ValueError for a malformed answer."""
    if not isinstance(answer, dict) or not _VALIDATOR.is_valid(answer):
        raise ValueError("The answer doesn't follow the schema")
    if any(len(answer[key]) > _MAX_LINES for key in ("lines", "taxes", "bank_accounts")):
        raise ValueError("The answer is too long")
    net = _amount(answer["net"])
    return Invoice(
        source="model",
        kind=answer["kind"],
        number=" ".join(answer["number"].split()) or None,
        issue_date=_date(answer["issue_date"]),
        delivery_date=_date(answer["delivery_date"]),
        due_date=_date(answer["due_date"]),
        supplier=_party(answer["supplier"]),
        buyer=_party(answer["buyer"]),
        bank_accounts=[account.strip() for account in answer["bank_accounts"] if account.strip()],
        currency=answer["currency"].strip().upper() or None,
        prices_include_tax=answer["prices_include_tax"],
        lines=[_line(line) for line in answer["lines"] if line["amount"].strip()],
        taxes=_tax_groups(answer["taxes"], net),
        net=net,
        tax=_amount(answer["tax"]),
        rounding=_amount(answer["rounding"]) or Decimal(0),
        total=_amount(answer["total"]),
    )


def _amount(text: str) -> Decimal | None:
    text = text.strip().removesuffix("%")
    if not text:
        return None
    if len(text) > 24 or not text.removeprefix("-").replace(".", "", 1).isdecimal():
        raise ValueError(f"Not an amount: {text}")
    return Decimal(text)


def _date(text: str) -> date | None:
    return date.fromisoformat(text.strip()) if text.strip() else None


def _party(party: dict[str, str]) -> Party:
    return Party(party["name"].strip() or None, [number] if (number := party["tax_number"].strip()) else [])


def _line(line: dict[str, str]) -> Line:
    return Line(
        description=" ".join(line["description"].split()),
        amount=_amount(line["amount"]) or Decimal(0),
        tax_rate=_amount(line["tax_rate"]),
        quantity=_amount(line["quantity"]) or Decimal(1),
        unit_price=_amount(line["unit_price"]),
    )


def _tax_groups(rows: list[dict[str, str]], net: Decimal | None) -> list[TaxGroup]:
    """A single rate's base is the net. Of several, a breakdown with gaps proves nothing."""
    groups = []
    for row in rows:
        rate, base, amount = _amount(row["rate"]), _amount(row["base"]), _amount(row["amount"])
        base = net if base is None and len(rows) == 1 else base
        if rate is None or base is None or (amount is None and rate):
            return []
        groups.append(TaxGroup(rate, base, amount or Decimal(0)))
    return groups
