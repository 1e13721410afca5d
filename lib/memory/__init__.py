"""The parts of memory that need no database.

`ranking` adds links and subjects to the scores of `lib/search`, and `vectors` packs and compares embeddings.
`secrets` finds what must never be saved, and `erasing` takes a forgotten text out of transcripts.
"""
