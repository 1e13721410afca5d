"""Learns a vendor's layout from its posted bills, and reads its later pages with what was learnt.

`study` makes a lesson of one posted bill. `places` describes where a value stands and finds that place again, `series`
does so for the shape of a number, and `layouts` picks the lessons that fit a page. `recall` hands them to `layout` as
further candidates and evidence.
"""
