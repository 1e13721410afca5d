"""Bank reconciliation: finds what a bank transaction pays, and reconciles it once a person approves.

`open_items` collects the journal items that come into question, and `lib/reconcile` chooses among them. When none
fits, `precedents` looks at how the same counterparty was booked before. `reconciliation` words the proposal and its
evidence, and `bank_entry` books it.
"""

from . import account_bank_statement_line
from . import ai_work_item
from . import res_company
from . import res_config_settings
from . import tools
