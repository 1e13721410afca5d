"""One folder for each feature, with its models, its tools and its plain classes.

A feature knows the core, and the features that its `DEPENDS` names. It extends a core model in one file, named for
that model. tests/lib/test_layering.py checks both.
"""

from . import vendor_bills
from . import bill_review
from . import term_index
from . import memory
from . import documents
from . import apis
from . import sandbox
from . import skill_packages
from . import widgets
from . import skill_proposals
from . import bank
from . import reminders
from . import products
from . import chatter
from . import exports
from . import aged_balances
from . import mcp
from . import browser
from . import scheduled_answers
from . import nav_import
from . import bill_learning
from . import purchase_orders
from . import ratings
from . import skill_tests
from . import month_close
