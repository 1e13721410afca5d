"""Bank reconciliation: finds what a bank transaction pays, and reconciles it once a person approves.

`open_items` collects the journal items that come into question, and `lib/reconcile` chooses among them. When none
fits, `precedents` looks at how the same counterparty was booked before. `reconciliation` words the proposal and its
evidence, or a person's `choice`, and `bank_entry` books it.

Statements come in through Odoo's own import. `base_import_import` has `lib/statement` read the file, and
`statement_import` leaves out what is already there.
"""

from . import account_bank_statement_line
from . import ai_work_item
from . import base_import_import
from . import res_company
from . import res_config_settings
from . import tools
