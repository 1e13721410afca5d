"""Offers the bank agent in Set Up an Agent."""

from . import ai_task_setup
