"""Bills for purchase orders: the three-way match of order, receipt and bill.

`orders` reads the vendor's order lines, and lib/orders chooses among them. `coding` does that while a bill is filled,
and `linking` for a draft that has its lines already. Neither judges the result: `comparison` holds each link against
the order whenever the bill's status is asked for, so its warnings follow receipts, other bills and edits.

Purchase is detected at run time, and without it nothing here acts.
"""

from . import account_move
from . import account_move_line
from . import ai_skill
from . import ai_work_item
from . import ir_model_access
from . import res_company
from . import tools

DEPENDS = ["vendor_bills", "bill_review"]
