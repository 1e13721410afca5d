"""The company's taxes for a printed 0%, and whether one fits the reason that a document gives."""

from dataclasses import replace
from functools import cached_property

from odoo import models

from ....lib.coding import zero_rate
from ....lib.coding.values import Precedent
from ....lib.coding.zero_rate import Origin, ZeroTax
from ....lib.invoice.identifiers import tax_key
from ....lib.invoice.values import Line, Party
from .history import Rates
from .stored_messages import StoredMessage, _lt
from .vendors import is_small_business

# Hungarian e-invoicing names each tax's reason for 0% here.
_REASON_FIELD = "l10n_hu_tax_type"


def regime_name(regime: str | None) -> StoredMessage:
    names = {
        "exempt": _lt("exempt"),
        "small_business": _lt("exempt as a small business"),
        "reverse_charge": _lt("reverse charge"),
        "intra_eu": _lt("intra-EU supply"),
        "export": _lt("export"),
        "outside_scope": _lt("outside the scope of VAT"),
    }
    return names.get(regime or "", "")


def country_code_of(supplier: Party) -> str:
    """As printed, or as its tax number tells. "EU" is a seller from outside the EU who is registered in it."""
    prefix = tax_key(supplier.tax_numbers[0])[:2] if supplier.tax_numbers else ""
    return supplier.country or (prefix.replace("EL", "GR").replace("XI", "GB") if prefix.isalpha() else "")


class ZeroRates:
    """For one vendor. It asks the database nothing until a line prints a reason for 0%."""

    def __init__(self, rates: Rates, vendor: models.Model, printed: Party) -> None:
        self.rates, self.env, self.vendor = rates, rates.company.env, vendor
        numbers = [*printed.tax_numbers, *vendor._ai_skills_tax_numbers()]
        self.supplier = replace(printed, tax_numbers=numbers)
        self._described: dict[int, ZeroTax] = {}

    @cached_property
    def _country_code(self) -> str:
        return self.vendor.country_id.code or country_code_of(self.supplier)

    @cached_property
    def origin(self) -> Origin:
        theirs, ours = self._country_code, self.rates.company.account_fiscal_country_id.code
        if not theirs or theirs == ours:
            return "domestic"
        return "eu" if {theirs, ours} <= set(self.env.ref("base.europe").country_ids.mapped("code")) else "overseas"

    def with_binding_regime(self, line: Line) -> Line:
        if not line.regime:
            return line
        regime = None if line.tax_rate else zero_rate.binding_regime(line.regime, self.origin)
        if regime == "exempt" and any(map(is_small_business, self.supplier.tax_numbers)):
            regime = "small_business"
        return replace(line, regime=regime)  # type: ignore[arg-type]

    def tax_for(self, regime: str | None, is_goods: bool = False) -> int | None:
        origin: Origin = "eu" if regime == "intra_eu" else self.origin
        if regime == "reverse_charge" and not self._country_code and not self.supplier.tax_numbers:
            # At home and in the EU, such an invoice must print a VAT number.
            origin = "overseas"
        return zero_rate.tax_for(regime, origin, self._chart, is_goods) if regime else None

    def likely_tax_abroad(self, is_goods: bool) -> int | None:
        return zero_rate.likely_tax_abroad(self.origin, self._chart, is_goods)

    def agrees(self, taxes: tuple[int, ...], regime: str) -> bool | None:
        """None where the taxes don't tell, or the company has none that would fit better."""
        verdicts = {zero_rate.agrees(self._describe(tax), regime) for tax in self.env["account.tax"].browse(taxes)}
        if True in verdicts:
            return True
        is_wrong = False in verdicts or (not taxes and zero_rate.reason_of(regime) == "reverse_charge")
        # Tax that we would assess ourselves, against the document's word, is wrong even with nothing to replace it.
        is_assessed = any(self._described[tax].is_self_assessed for tax in taxes)
        return False if is_wrong and (is_assessed or self.tax_for(regime)) else None

    def fit(self, earlier: Precedent, line: Line) -> int:
        """2 for a tax that fits or that a person has posted under this very reason, 1 for one that may, or else 0."""
        if earlier.regime == line.regime and earlier.coding.taxes:
            return 2
        return {True: 2, None: 1, False: 0}[self.agrees(earlier.coding.taxes, line.regime or "")]

    @cached_property
    def _chart(self) -> list[ZeroTax]:
        return [self._describe(tax) for tax in self.rates.purchase_taxes if not self.rates.of(tax.ids)]

    def _describe(self, tax: models.Model) -> ZeroTax:
        if tax.id not in self._described:
            # Translations of a chart can be off: Odoo's Hungarian one swaps EU goods and services.
            source = tax.with_context(lang="en_US")
            names = [
                source.name,
                str(source.description or ""),
                tax[_REASON_FIELD] if _REASON_FIELD in tax._fields else "",
            ]
            is_assessed = any(tax.flatten_taxes_hierarchy().mapped("amount"))
            self._described[tax.id] = ZeroTax(tax.id, " ".join(filter(None, names)), is_assessed)
        return self._described[tax.id]
