"""The parts of memory that need no database.

`terms` turns a text into index terms, `ranking` scores the memories that have them, and `vectors` packs and compares
embeddings. `secrets` finds what must never be saved, and `erasing` takes a forgotten text out of transcripts.
"""
