"""The two queries of NAV's Online Számla 3.0 that give a taxpayer's incoming invoices.

`queries` writes the requests, and `answers` reads what comes back: a page of the list, or one invoice's XML. Signing
and sending are left to the caller. Nothing here can report an invoice.
"""
