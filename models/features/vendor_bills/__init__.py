"""Vendor bills: from a draft's document to a filled bill, a merge, or a reason to wait.

`analysis.py` reads one draft and gives a `Verdict`. It changes nothing, and asks `documents` for the files, `vendors`
for the sender, `existing` for twins and duplicates, and `lines` for the coding. `playbook.py` carries the verdict out,
and keeps what the document says on an `ai.bill.review`. The tools in `tools.py` lead there through the gate.

From then on nothing about the bill is taken on trust. `status.py` compares it with its document (`differences`) and
with other bills (`doubles`) whenever it is shown, and `posting.py` does so again when it is posted.
"""

from . import res_company
from . import res_partner
from . import ai_bill_claim
from . import ai_bill_review
from . import ai_vendor_rule
from . import account_move_line
from . import account_move
from . import account_move_status
from . import account_move_nav_gap
from . import account_move_buttons
from . import stale_forms
from . import account_move_posting
from . import printed_tax
from . import ai_bill_posting
from . import chatter
from . import ai_guard
from . import ai_run
from . import model_reading
from . import tools
from . import upload_tools
from . import ai_turn
from . import ai_task
from . import ai_work_item
from . import ai_audit_entry
from . import ir_attachment
from . import split_tools
from . import mailed_bills
from . import ai_skill_type_plan
from . import rereading
from . import imported
from . import service_periods
from . import month_end
