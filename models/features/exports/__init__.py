"""Exports: the tools that hand the user a file: records or their sums as Excel or CSV, and Odoo's own reports.

`table` reads the rows by the rules of the record tools, and `reports` refuses a report that reads closed data. The file
is an attachment that only its user can open. It is offered under the answer, and deleted with its run or conversation.
"""

from . import ai_run
from . import tools
