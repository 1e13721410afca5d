"""Finds which open items a bank transaction pays.

`match.match` takes the transaction and the items that come into question. `references` finds their numbers in the
payer's text, and `amounts` divides the money among them. `merchants` finds a bill by a name in the text, where no payer
is known. The result is a `Match` with its evidence, or a `NoMatch` with its reason and the candidates. Where two
choices fit, it makes neither.
"""
