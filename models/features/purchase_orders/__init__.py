"""Bills for purchase orders. Purchase is detected at run time, and without it nothing here acts."""

from . import account_move

DEPENDS = ["vendor_bills", "bill_review"]
