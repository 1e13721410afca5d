"""Searching text by its words, for memories and company documents alike.

`terms` turns a text into index terms, and `bm25` scores the entries that have them. `passages` cuts a document into
entries. The index itself is the feature `term_index`.
"""
