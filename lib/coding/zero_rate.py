"""Which tax goes with a printed 0%. The rate does not tell: an exempt fee and a reverse charge both print it.

A tax is known by its name, and by whether it books a tax and takes it off again:

>>> chart = [
...     ZeroTax(1, "0% Tax exempt activity"),
...     ZeroTax(2, "27% Services, intra-community", is_self_assessed=True),
...     ZeroTax(3, "27% Goods, intra-community", is_self_assessed=True),
...     ZeroTax(4, "0% Domestic reverse charge"),
... ]
>>> [tax_for(regime, "eu", chart) for regime in ("reverse_charge", "intra_eu")]
[2, 3]
>>> [tax_for(regime, "domestic", chart) for regime in ("reverse_charge", "exempt", "outside_scope")]
[4, 1, None]
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..words import spaced

# Where the vendor is, seen from the buyer.
Origin = Literal["domestic", "eu", "overseas"]

# The first that a tax's name has is its reason.
_REASONS = {
    "reverse_charge": r"reverse|forditott|autoliquid\w*|verleg\w*|13b|inversion|odwrotne|prenesen\w*",
    "small_business": r"aam|alanyi|personal tax|small business|kleinunternehm\w*|franchise",
    "outside_scope": r"atk|ahk|kivuli|out(?:side)?(?: of)?(?: the)? scope|nicht steuerbar|hors champ|no sujet\w*",
    "exempt": r"tam|exempt\w*|\w*mentes|steuerfrei\w*|exoner\w*|exent\w*|esente|vrijgesteld",
}
_ORIGINS = {
    "overseas": r"import\w*|ex|(?:non|extra|outside|hors)(?: the)? (?:eu|ue)|third|drittland|einfuhr\w*",
    "eu": r"eu|ue|ec|ica|intra\w*|innergem\w*|eufad\w*",
    "domestic": r"domestic|belfoldi|inland",
}
_SUPPLIES = {
    "assets": r"property|ppe|assets?|investment|immobilis\w*|eszkoz",
    "services": r"servi[cz]\w*|szolgaltatas\w*|\w*leistung\w*|dienst\w*",
    "goods": r"goods|termek\w*|waren?|erwerb|biens|bienes|beni|sourcing",
}


@dataclass(frozen=True)
class ZeroTax:
    """A purchase tax under which the vendor charges nothing."""

    id: int
    name: str
    is_self_assessed: bool = False

    @cached_property
    def reason(self) -> str | None:
        return "reverse_charge" if self.is_self_assessed else _first_named(_REASONS, self.name)

    @cached_property
    def origin(self) -> str | None:
        return _first_named(_ORIGINS, self.name)

    @cached_property
    def supply(self) -> str | None:
        return _first_named(_SUPPLIES, self.name)


def binding_regime(printed: str | None, origin: Origin) -> str | None:
    """The printed reason, where it binds the buyer. What is exempt abroad may still be the buyer's to tax."""
    return printed if origin == "domestic" or reason_of(printed) == "reverse_charge" else None


def reason_of(regime: str | None) -> str | None:
    return "reverse_charge" if regime == "intra_eu" else regime


def agrees(tax: ZeroTax, regime: str) -> bool | None:
    """None where the tax's name gives no reason. A page that says only "exempt" may mean a small business."""
    if tax.reason is None:
        return None
    return tax.reason == reason_of(regime) or (regime, tax.reason) == ("exempt", "small_business")


def tax_for(regime: str | None, origin: Origin, taxes: Sequence[ZeroTax], is_goods: bool = False) -> int | None:
    """Of the company's taxes, in their usual order, the one that best fits the reason and the vendor."""
    supply = "goods" if is_goods or regime == "intra_eu" else "services"
    fitting = [tax for tax in taxes if regime and tax.reason == reason_of(regime) and tax.origin in (origin, None)]
    best = max(
        fitting,
        key=lambda tax: (tax.origin == origin, tax.is_self_assessed, tax.supply == supply, tax.supply is None),
        default=None,
    )
    return best.id if best else None


def likely_tax_abroad(origin: Origin, taxes: Sequence[ZeroTax], is_goods: bool) -> int | None:
    """For a foreign vendor who gives no reason. Goods from overseas are taxed at customs, and not on this bill."""
    if origin == "overseas" and is_goods:
        return next((tax.id for tax in taxes if tax.origin == origin and tax.reason != "reverse_charge"), None)
    return None if origin == "domestic" else tax_for("reverse_charge", origin, taxes, is_goods)


def _first_named(patterns: dict[str, str], name: str) -> str | None:
    words = spaced(name)
    return next((key for key, pattern in patterns.items() if re.search(f" (?:{pattern}) ", words)), None)
