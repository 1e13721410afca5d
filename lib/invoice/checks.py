"""The checks that an invoice must pass to be booked, whichever source it came from."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from .amounts import CENT, tax_tolerance
from .values import CheckCode, Invoice, Line, Problem, ProblemCode, Reading, TaxGroup

NEVER_BOOKED: dict[str, ProblemCode] = {"proforma": "proforma", "reminder": "reminder", "other": "not_an_invoice"}
# EN 16931 allows a rate's tax to be off by less than one, which is half a cent for each of these.
_MAX_UNITS = 196
# Hungarian cash totals move by up to 2.5, and other countries' by less than 1.
_MAX_ROUNDING = {"HUF": Decimal(5), None: Decimal(5)}


def check(reading: Reading) -> Reading:
    """A copy with a positive total, the problems found, and the checks passed. Lines that don't add up are dropped."""
    if reading.invoice is None:
        return replace(reading, problems=reading.problems or [Problem("not_an_invoice")])
    invoice = _with_positive_total(reading.invoice)
    if invoice.kind in NEVER_BOOKED:
        return replace(reading, invoice=invoice, problems=[Problem(NEVER_BOOKED[invoice.kind])], passed=[])
    problems = [*reading.problems, *_missing(invoice, {problem.code for problem in reading.problems})]
    if reading.invoice.kind == "credit_note" and (reading.invoice.total or 0) < 0 and invoice.source == "xml":
        # By the standard that is a debit; from many programs it is a credit.
        problems.append(Problem("ambiguous_sign"))
    passed: list[CheckCode] = []
    lines: list[Line] = []
    if invoice.net is not None and invoice.tax is not None and invoice.total is not None:
        for code, problem in _arithmetic(invoice, invoice.net, invoice.tax, invoice.total):
            if problem is None:
                passed.append(code)
            elif problem not in problems:
                problems.append(problem)
        lines = _proven_lines(invoice, invoice.net, invoice.tax)
    if lines:
        passed.append("lines_add_up")
    return replace(reading, invoice=replace(invoice, lines=lines), problems=problems, passed=passed)


def _with_positive_total(invoice: Invoice) -> Invoice:
    if invoice.total is None or invoice.total >= 0:
        return invoice
    return replace(
        invoice,
        kind="credit_note" if invoice.kind == "invoice" else invoice.kind,
        lines=[_negated(line) for line in invoice.lines],
        taxes=[replace(group, base=-group.base, amount=-group.amount) for group in invoice.taxes],
        net=invoice.net and -invoice.net,
        tax=invoice.tax and -invoice.tax,
        local_tax=invoice.local_tax and -invoice.local_tax,
        rounding=-invoice.rounding,
        total=-invoice.total,
    )


def _negated(line: Line) -> Line:
    if line.quantity < 0 or (line.unit_price or 0) > 0:
        return replace(line, amount=-line.amount, quantity=-line.quantity)
    return replace(line, amount=-line.amount, unit_price=line.unit_price and -line.unit_price)


def _missing(invoice: Invoice, known: set[ProblemCode]) -> Iterable[Problem]:
    """What the reader has not explained already."""
    if "several_invoices" in known:
        return
    if not invoice.number and not known & {"missing_number", "ambiguous_number"}:
        yield Problem("missing_number")
    if not invoice.issue_date and not known & {"missing_date", "ambiguous_date"}:
        yield Problem("missing_date")
    if None in (invoice.net, invoice.tax, invoice.total) and not known & {"totals_unproven", "totals_conflict"}:
        yield Problem("totals_unproven")


def _arithmetic(
    invoice: Invoice, net: Decimal, tax: Decimal, total: Decimal
) -> Iterable[tuple[CheckCode, Problem | None]]:
    amounts = {"net": f"{net:f}", "tax": f"{tax:f}"}
    max_rounding = _MAX_ROUNDING.get(invoice.currency, Decimal(1))
    holds = net + tax + invoice.rounding == total and abs(invoice.rounding) <= max_rounding
    yield "totals_add_up", None if holds else Problem("totals_mismatch", {**amounts, "total": f"{total:f}"})
    if not invoice.taxes:
        return
    holds = sum(group.base for group in invoice.taxes) == net and sum(group.amount for group in invoice.taxes) == tax
    yield "tax_groups_add_up", None if holds else Problem("tax_groups_mismatch", amounts)
    counts = _roundings_by_rate(invoice)
    wrong = (
        Problem("tax_mismatch", {"rate": f"{group.rate:f}", "base": f"{group.base:f}", "amount": f"{group.amount:f}"})
        for group in invoice.taxes
        if not _matches_rate(group, counts[group.rate], invoice.currency)
    )
    yield "tax_matches_rates", next(wrong, None)


def _roundings_by_rate(invoice: Invoice) -> Counter[Decimal | None]:
    """A till rounds the tax of each unit. That is believed only of an e-invoice, whose figures can't be misread."""
    counts = Counter(line.tax_rate for line in invoice.lines)
    if invoice.source == "xml":
        units: Counter[Decimal | None] = Counter()
        for line in invoice.lines:
            units[line.tax_rate] += int(abs(line.quantity))
        counts |= Counter({rate: min(count, _MAX_UNITS) for rate, count in units.items()})
    return counts


def _matches_rate(group: TaxGroup, line_count: int, currency: str | None) -> bool:
    exact = group.base * group.rate / 100
    if not exact:
        return not group.amount
    return 0 < group.rate <= 100 and abs(exact - group.amount) <= tax_tolerance(group.amount, line_count, currency)


def _proven_lines(invoice: Invoice, net: Decimal, tax: Decimal) -> list[Line]:
    lines = [_with_proven_price(line) for line in invoice.lines]
    gross = invoice.prices_include_tax
    if invoice.taxes:
        wanted = _sums((group.rate, group.base + group.amount if gross else group.base) for group in invoice.taxes)
        # A line with no rate has the only one there is, or else is untaxed.
        rates = {group.rate for group in invoice.taxes}
        implied = rates.pop() if len(rates) == 1 else Decimal(0)
        lines = [replace(line, tax_rate=implied) if line.tax_rate is None else line for line in lines]
        return lines if _sums((line.tax_rate, line.amount) for line in lines) == wanted else []
    if sum(line.amount for line in lines) != (net + tax if gross else net):
        return []
    if all(line.tax_rate is None for line in lines):
        return lines
    rated = [(line.amount, line.tax_rate) for line in lines if line.tax_rate and line.tax_rate > 0]
    exact = sum((amount * rate / (100 + rate if gross else 100) for amount, rate in rated), Decimal(0))
    return lines if abs(exact - tax) <= tax_tolerance(tax, len(lines), invoice.currency) else []


def _sums(amounts: Iterable[tuple[Decimal | None, Decimal]]) -> dict[Decimal | None, Decimal]:
    sums: dict[Decimal | None, Decimal] = defaultdict(Decimal)
    for rate, amount in amounts:
        sums[rate] += amount
    return {rate: amount for rate, amount in sums.items() if amount}


def _with_proven_price(line: Line) -> Line:
    if line.unit_price is not None:
        rounding = Decimal("0.5") if line.amount.as_tuple().exponent == 0 else CENT / 2
        # Some give the price after the discount, and the discount too.
        for discount in (line.discount_percent, Decimal(0)):
            if abs(line.quantity * line.unit_price * (100 - discount) / 100 - line.amount) <= rounding:
                return replace(line, discount_percent=discount)
    return replace(line, unit_price=None, discount_percent=Decimal(0))
