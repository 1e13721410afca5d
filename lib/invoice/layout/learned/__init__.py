"""Reads a page with the help of its vendor's posted bills.

`places` describes where a value stands and finds that place again, `series` does so for the shape of a number, and
`layouts` picks the lessons that fit a page. `recall` turns them into candidates and evidence for the scorer.
"""
