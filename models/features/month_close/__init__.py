"""The month's close: what is missing, belongs to another month, or differs from NAV and from suppliers' statements.

Nothing that it finds is stored. `close.py` asks each part for its rows whenever the screen or a tool wants them:
`unposted`, `nav_check`, `expected`, `goods`, `deferrals` and `statement_comparison`. A part that needs entries gives a
`Proposal`. `entries.py` compares that with what was drafted before, and drafts only the difference. It never posts.
"""

from . import res_company
from . import ai_close_item
from . import cut_off
from . import ai_month_close
from . import ai_supplier_statement
from . import tools
from . import ai_turn

DEPENDS = ("vendor_bills", "nav_import")
