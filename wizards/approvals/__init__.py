from . import ai_approval_wizard
from . import ai_rule_check
