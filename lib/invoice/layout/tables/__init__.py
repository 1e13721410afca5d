"""The numbers on a page and the tables that they stand in.

`figures` finds each number with its label, and `roles` says what part that label can play in the totals. `table` finds
the item tables by their `headings`, and `descriptions` the text of each item. Nothing here decides a value.
"""
