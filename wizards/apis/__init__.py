from . import ai_skill_trial
