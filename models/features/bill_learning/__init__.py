"""Posted bills teach the reader their vendor's layout.

Each studied bill gets an `ai.bill.lesson`, which counts while the bill stays posted with the same values. Posting does
nothing for it: a vendor's latest bills are studied when its next one is read (`account_move.py`), and a cron studies
the rest. `descriptions.py` puts the lessons in words for the vendor's form. The reading itself is in
lib/invoice/learning.
"""

from . import ai_bill_lesson
from . import account_move
from . import res_partner

DEPENDS = ["vendor_bills"]
