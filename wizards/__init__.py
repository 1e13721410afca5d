"""Dialogs. They gather a person's choices, and leave the rules to the models."""

from . import skills
from . import approvals
from . import agents
from . import vendor_bills
from . import memory
from . import apis
from . import skill_packages
from . import bank
from . import reminders
from . import products
from . import start
from . import skill_tests
