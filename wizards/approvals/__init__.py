"""Approves or rejects several requests at once, and shows which rule decides a call."""

from . import ai_approval_wizard
from . import ai_rule_check
