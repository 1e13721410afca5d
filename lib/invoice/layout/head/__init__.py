"""Reads the head of a document: its kind, number, dates and parties.

Each module lists the candidates for one field, with named evidence, and lets `scoring.choose` pick among them.
`document` sorts the pages first, and `fields.read_head` calls the rest.
"""
