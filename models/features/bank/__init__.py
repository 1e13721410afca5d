from . import account_bank_statement_line
from . import res_company
from . import tools
