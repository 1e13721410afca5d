"""Imports, exports and finds skill packages. Each package is shown as an `ai.skill.offer` before it is installed."""

from . import ai_skill_offer
from . import ai_skill_import
from . import ai_skill_export
from . import ai_skill_library
