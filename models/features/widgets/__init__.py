from . import ai_widget
