"""Exports: the tool that hands records, or their sums, to the user as an Excel or CSV file.

`table` reads the rows by the rules of the record tools, so nothing closed gets into a file. The file is an attachment
that only its user can open. It is offered under the answer, and deleted with its run or conversation.
"""

from . import ai_run
from . import tools
