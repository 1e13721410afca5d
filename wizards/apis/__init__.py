"""Adds the choice of a credential to a skill's Try It dialog."""

from . import ai_skill_trial
