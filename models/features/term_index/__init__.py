"""The index by which memories and company documents are searched: BM25 on stock PostgreSQL.

A model that inherits `ai.term.index` gets a table of hashed terms. Each entry stands in one partition, named for who
may read it. A search reads, and takes its statistics from, only the partitions that it is given.
"""

from . import ai_term_index
from . import ir_model
