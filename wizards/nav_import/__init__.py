from . import ai_nav_check
