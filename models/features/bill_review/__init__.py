"""The review screen: one bill after another, with its page beside its values.

The browser holds a person's `answers` and sends all of them with each request. `answered_bill` applies them through the
playbook, whose reading `analysis` corrects. To show a bill, `screen` does that in a savepoint, has `presentation`
describe the result, and rolls back. To post it, `screen` does the same and keeps it, but only if the result is still
the one that was shown. `pages` gives the pictures, and the places of words and values on them. `retrying` finds the
bills that a settled one has taught.
"""

from . import account_move
from . import screen

DEPENDS = ["vendor_bills"]
