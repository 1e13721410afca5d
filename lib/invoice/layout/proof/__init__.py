"""The candidates for an invoice's total and tax, each a set of amounts that adds up.

`page_amounts` indexes what the page prints. `taxes` finds the amounts that may be taxes, by their labels or because a
rate of some base gives them. `search` pairs each possible total with each set of taxes, and `totals` keeps the
pairs that add up. `support` and `conflicts` then name the evidence for and against each, and the scorer chooses.
"""
