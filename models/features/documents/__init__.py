"""Company documents: files that administrators add, and in which the assistant finds passages to cite.

Saving an `ai.document` cuts its text into passages and indexes them, in the partition of its company and groups.
A cron reads its scanned pages afterwards. A search ranks only within the partitions that its user may read, so not even
a word's rarity depends on another's documents. Nothing but `search_documents` shows a passage to the AI.
"""

from . import ai_document
from . import ai_document_passage
from . import ai_document_scans
from . import ai_document_search
from . import ai_run
from . import tools

DEPENDS = ["term_index"]
