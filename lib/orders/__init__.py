"""Matching a bill's lines to the lines of purchase orders.

`references` finds order numbers in a document, `articles` tells which product a line is for, and `units` converts its
quantity. `match` puts these together, and says of each link whether it is sure or a guess.
"""
