"""The language of a document and the country that it comes from."""

import re
from collections import Counter

from ...values import Hints, Invoice
from ..text.sheet import Row
from ..text.words import language_of

_STATES = (
    "AL AK AZ AR CA CO CT DC FL GA HI IA ID IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND NE NH NJ NM NV NY OH OK "
    "OR PA RI SC SD TN TX UT VA VT WA WI WV WY"
)
_AMERICAN_ADDRESS = re.compile(rf"[A-Za-z],? (?:{_STATES.replace(' ', '|')}),? (\d{{5}})\b")
_ELSEWHERE = re.compile(r"(?i)[€£₹]|\b(?:australia|canada|new zealand|singapore|hong kong|m[eé]xico|ABN|GST|HST)\b")
_ROWS_TO_SAMPLE = 120


def language_in(rows: list[Row]) -> str | None:
    """A bilingual page counts as its language other than English."""
    words = {
        word.text for row in rows[:_ROWS_TO_SAMPLE] for cell in row.cells if cell.meaning.known for word in cell.words
    }
    votes = Counter(filter(None, map(language_of, words)))
    english = votes.pop("en", 0)
    for language, count in votes.most_common(1):
        if count >= 2 and 3 * count >= english:
            return language
    return "en" if english else None


def country_of(rows: list[Row], invoice: Invoice, hints: Hints) -> str | None:
    """Americans print no tax number, so their address has to tell."""
    if country := hints.vendor_country or invoice.supplier.country:
        return country
    text = "\n".join(row.text for row in rows[:_ROWS_TO_SAMPLE])
    zips = set(_AMERICAN_ADDRESS.findall(text)) - {(invoice.buyer.zip or "")[:5]}
    is_suppliers = (invoice.supplier.zip or "")[:5] in zips
    may_be_ours = len(zips) == 1 and not invoice.buyer.zip and hints.own_currency in ("USD", None)
    return "US" if zips and not _ELSEWHERE.search(text) and (is_suppliers or not may_be_ours) else None
