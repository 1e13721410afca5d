from . import skills
from . import approvals
from . import vendor_bills
from . import memory
from . import agents
from . import skill_packages
from . import playbooks
from . import start
