"""The documents that arrive: a sample of each thing that a month brings, or the user's own."""

from pathlib import Path
from random import Random

from odoo import api

from ..benchmarks.invoices.companies import make_bank_accounts
from ..benchmarks.invoices.scan import as_scan
from ..benchmarks.invoices.simple import simple_pdf
from ..lib.invoice.bundle import CONTAINER_SUFFIXES, PAGE_SUFFIXES, XML_SUFFIXES
from ..lib.invoice.values import Invoice
from .books import ADVERTISER, CARRIER, HOSTING, LANDLORD, PHONE, STATIONER, Vendor, post

DOCUMENT_SUFFIXES = {*PAGE_SUFFIXES, *XML_SUFFIXES, *CONTAINER_SUFFIXES}
NEWCOMER = Vendor(
    "Zöldlomb Kertészet Kft.", "ZK", [("Kertkarbantartás", 1, 36_000, 27, "524"), ("Kiszállítás", 1, 4_000, 27, "523")]
)


def samples(env: api.Environment) -> list[tuple[str, bytes]]:
    """Also posts the NAV twins that two of them have."""
    twins = {"freight": CARRIER, "internet": PHONE}
    for number, vendor in enumerate(twins.values()):
        post(env, vendor, vendor.invoice(103, 9), l10n_hu_edi_transaction_code=f"4DEMO0000000000{number}")
    reworded = [("Fuvardíj Győr - Pécs", 2, 58_500, 27, "")]
    returned = [("Másolópapír A4", 5, 1_850, 27, "")]
    elsewhere = make_bank_accounts("HU", Random("elsewhere"), at_home=True)
    invoices: dict[str, tuple[Vendor, Invoice]] = {
        "rent_and_power": (LANDLORD, LANDLORD.invoice(103, 8)),
        "two_vat_rates": (STATIONER, STATIONER.invoice(103, 7)),
        "new_wording": (CARRIER, CARRIER.invoice(104, 6, reworded)),
        "german_reverse_charge": (HOSTING, HOSTING.invoice(103, 6)),
        "irish_advertising": (ADVERTISER, ADVERTISER.invoice(103, 5)),
        "credit_note": (STATIONER, STATIONER.invoice(104, 4, returned, kind="credit_note", cited_numbers=["PH-0102"])),
        **{f"{name}_with_nav_twin": (vendor, vendor.invoice(103, 9)) for name, vendor in twins.items()},
        "sent_again": (HOSTING, HOSTING.invoice(102, 40)),
        "proforma": (LANDLORD, LANDLORD.invoice(900, 3, kind="proforma")),
        "other_bank_account": (PHONE, PHONE.invoice(105, 2, bank_accounts=elsewhere)),
        "new_vendor": (NEWCOMER, NEWCOMER.invoice(17, 2)),
    }
    pdfs = [(f"{name}.pdf", simple_pdf(invoice, vendor.language)) for name, (vendor, invoice) in invoices.items()]
    return [*pdfs, ("scan.png", as_scan(simple_pdf(PHONE.invoice(104, 3), "hu")))]


def files_in(paths: list[Path]) -> list[tuple[str, bytes]]:
    files = []
    for path in paths:
        if not path.exists():
            raise SystemExit(f"dev: there is no file or folder {path}")
        inside = (file for file in sorted(path.rglob("*")) if file.suffix.lower() in DOCUMENT_SUFFIXES)
        files += [file for file in (inside if path.is_dir() else [path]) if file.is_file()]
    if not files:
        raise SystemExit(f"dev: found no documents ({', '.join(sorted(DOCUMENT_SUFFIXES))})")
    return [(file.name, file.read_bytes()) for file in files]


def as_drafts(env: api.Environment, files: list[tuple[str, bytes]]) -> dict[int, str]:
    """Each file on an empty draft. Gives the files' names by the drafts' ids."""
    drafts = env["account.move"].create([{"move_type": "in_invoice"} for _file in files])
    for draft, (name, data) in zip(drafts, files, strict=True):
        file = {"name": name, "raw": data, "res_model": draft._name, "res_id": draft.id}
        draft.message_main_attachment_id = env["ir.attachment"].with_context(image_no_postprocess=True).create(file)
    return dict(zip(drafts.ids, (name for name, _data in files), strict=True))
