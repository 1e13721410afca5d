"""Exports or erases a user's own memories."""

from . import own_memories
