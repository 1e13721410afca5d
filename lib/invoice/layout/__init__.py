"""The reader that needs no model: it proves an invoice from labels, places and arithmetic.

Each package builds on those before it: text, head, tables, proof, money. `reader` calls them.
"""

from .reader import read_pages
