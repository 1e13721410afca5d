"""Tries a skill's working copy, and resets a skill to its factory text."""

from . import ai_skill_reset
from . import ai_skill_trial
