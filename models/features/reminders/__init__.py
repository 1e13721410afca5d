from . import ai_payment_reminder
from . import res_partner
from . import tools
