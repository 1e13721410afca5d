"""The page Get Started, which leads from installing to the first filled bill."""

from . import ai_start
from . import ai_start_company
