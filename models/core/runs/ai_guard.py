from odoo import models


class AiGuard(models.AbstractModel):
    """Holds what features add to the gate. Its environment is the acting user's.

    A feature inherits this model, never the gate, and marks its methods with `@hook(name)`:

    - `check_tool(run, tool)` raises `Refusal` if the run may not use the tool, which is then not offered either.
    - `check_call(call)` raises `Refusal` because of a call's arguments.
    - `must_ask(call)` gives the reasons why a call needs a person, whatever the rules allow. It sees any preview.
    - `around_tool(call)` is a context manager around the tool, inside its savepoint. If it raises, the work is undone.
      A write that was deferred to a batch is inside it too: see `batches.py`.
    - `offer_tools(run)` names tools that are usually not offered to a model, and that this run should be told of.
    """

    _name = "ai.guard"
    _description = "AI Guards"
