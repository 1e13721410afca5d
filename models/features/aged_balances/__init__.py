"""Aged balances: what customers owe the company, or it owes vendors, by how late it is.

`balances` works out each open item as it stood on a given day, by taking back the matches that came after it.
"""

from . import tools

DEPENDS = ["exports"]
