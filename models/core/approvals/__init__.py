"""Allow, ask or deny: the rules, the requests that wait for a person, and the audit log.

`ai.rules` gathers the facts of a call, and `lib/precedence.py` decides on them. A call that must ask gets a preview
from `ai.previewer` and people from `ai.approvers`, and waits as an `ai.approval`. Once that is approved, the run goes
through the gate again, and the call runs if a new preview still shows the same.
"""

from . import res_users
from . import ai_approval_tag
from . import ai_approval_rule
from . import ai_approval_policy
from . import ai_approval_grant
from . import ai_previewer
from . import ai_rules
from . import ai_approvers
from . import ai_approval
from . import ai_approval_decision
from . import approver_changes
from . import ai_audit_entry
from . import res_config_settings
from . import tools
from . import overtaken_requests
from . import ir_ui_menu
