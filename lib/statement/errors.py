class StatementError(ValueError):
    """Its message names the cause and what to do."""
