"""Payment reminders: works out what a customer owes, and emails a reminder once a person approves.

`arrears` nets the overdue invoices against credit notes and payments. `follow_up` decides whether a reminder is due,
and at which level. `letter` writes it from the level's mail template, in the customer's language. Each one is kept as
an `ai.payment.reminder`, which follows its email.
"""

from . import ai_payment_reminder
from . import ai_reminder_level
from . import ai_work_item
from . import mail_mail
from . import mail_template
from . import res_company
from . import res_config_settings
from . import res_partner
from . import tools
