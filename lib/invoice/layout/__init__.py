"""The reader that needs no model: it proves an invoice from labels, places and arithmetic.

Each package builds on those before it: text, head, tables, proof, learned, money. `reader` calls them.
"""

from .reader import classify, read_pages
