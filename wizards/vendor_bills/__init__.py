"""The screens on which a person gets waiting bills filled, and the dry run on past bills.

Waiting Bills is the overview. From it, New Vendors adds the contacts in one go, and Accounts and Taxes codes the lines
that no earlier bill settles. Each hands the person's decisions to the bills' reviews, and runs the playbook again.
"""

from . import dry_run
from . import ai_task_setup
from . import waiting_bills
from . import new_vendors
from . import open_lines
