from . import ai_skill_comparison
