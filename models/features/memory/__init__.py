"""Memory: facts, events and preferences that the assistant keeps across conversations.

Each `ai.memory` has an audience, and is indexed by its words in that audience's partition (`ai_memory_index`). A search
ranks by BM25, links and, if a provider offers them, embeddings (`ai_memory_search`). `ai_run` puts the relevant
memories in a turn's prompt and notes where each was used, so that forgetting one can erase its copies.
"""

from . import ai_memory
from . import ai_memory_changes
from . import ai_memory_index
from . import ai_memory_vectors
from . import ai_memory_search
from . import ai_memory_upkeep
from . import ai_memory_graph
from . import ai_memory_link
from . import ai_memory_use
from . import ai_memory_promotion
from . import ai_assistant
from . import ai_run
from . import ai_turn
from . import ir_model
from . import res_config_settings
from . import tools

DEPENDS = ["term_index"]
