"""Incoming invoices from NAV, the Hungarian tax authority, as draft bills.

An `ai.nav.import` turns it on for a company. Its cron (`fetching`) lists what has reached NAV, keeps each entry as an
`ai.nav.invoice`, and downloads it. `drafts` makes a draft with the XML as its document, and the bill agent does the
rest. Which bill an entry belongs to is never stored: `links` finds it anew, and `findings` compares the two.

`odoo_sync` keeps Odoo's own NAV importer and our drafts from doubling or blocking each other.
"""

from . import ai_nav_invoice
from . import ai_nav_import
from . import account_move
from . import odoo_sync
from . import ir_ui_menu

DEPENDS = ("vendor_bills",)
