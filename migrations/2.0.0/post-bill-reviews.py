"""Give each review of 1.0 the values of its document, which it kept only as the facts that it showed."""

from decimal import Decimal
from typing import Any

from psycopg2.extras import Json

_DATES = {"Issued": "issue_date", "Fulfilled": "delivery_date", "Due": "due_date"}
_AMOUNTS = {"Net": "net", "Tax": "tax", "Total": "total"}
_LISTS = {"Cites": "cited_numbers", "Bank account": "bank_accounts"}


def migrate(cr: Any, version: str) -> None:
    # Its successor folds more accents.
    cr.execute("DROP INDEX IF EXISTS ai_skills_bill_number_index")
    cr.execute("SELECT id, name FROM res_currency")
    currencies = dict(cr.fetchall())
    cr.execute("SELECT id, source, fact_words FROM ai_bill_review WHERE reading IS NULL AND fact_words IS NOT NULL")
    for review_id, source, facts in cr.fetchall():
        invoice = _invoice(source, {label[1]: value for label, value in facts}, currencies)
        cr.execute(
            "UPDATE ai_bill_review SET reading = %s, number = COALESCE(number, %s) WHERE id = %s",
            [Json({"invoice": invoice}), invoice["number"], review_id],
        )


def _invoice(source: str | None, facts: dict[str, Any], currencies: dict[int, str]) -> dict[str, Any]:
    # An amount is ["amount", value, currency id], or mere text where the currency was unknown.
    amounts = {name: facts[label] for label, name in _AMOUNTS.items() if isinstance(facts.get(label), list)}
    values = {name: Decimal(str(amount[1])) for name, amount in amounts.items()}
    if len(values) == len(_AMOUNTS):
        values["rounding"] = values["total"] - values["net"] - values["tax"]
    return {
        "source": source or "text",
        "kind": "credit_note" if "Credit note" in facts else "invoice",
        "number": facts.get("Credit note") or facts.get("Number"),
        "currency": next((currencies.get(amount[2]) for amount in amounts.values()), None),
        "payment_reference": facts.get("Payment reference"),
        **{name: str(value) for name, value in values.items()},
        **{name: facts[label][1] for label, name in _DATES.items() if label in facts},
        **{name: facts[label].split(", ") for label, name in _LISTS.items() if label in facts},
    }
