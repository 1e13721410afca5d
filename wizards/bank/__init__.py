"""The buttons and dialogs of bank transactions, and the bank agent's offer in Set Up an Agent."""

from . import account_bank_statement_line
from . import ai_bank_choice
from . import ai_bank_import
from . import ai_task_setup
