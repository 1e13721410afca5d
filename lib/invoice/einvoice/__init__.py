"""Read e-invoice XML. `formats` finds the invoices in a file, and hands each to the module of its format.

Those read through `node`, which parses safely and ignores namespaces. `en16931` and `rounding` hold what they share.
"""
