from typing import Any

from odoo import SUPERUSER_ID, api, models

from ..runs.calls import current_call
from .access_scope import UNWRITABLE_FIELD


class IrDefault(models.Model):
    """Any employee can store a default for any field of any model, which would then be written unseen."""

    _inherit = "ir.default"

    @api.model
    def _get_model_defaults(self, model_name: str, condition: str | bool = False) -> dict[str, Any]:
        model = self.env.registry.get(model_name)
        if self.env.su and model is not None and model._original_module == "ai_skills":
            return {}
        if model is None or not current_call.get(None):
            return super()._get_model_defaults(model_name, condition)
        # What a tool writes is what its approver saw, with the defaults that an administrator has set for everyone.
        shared: Any = self
        if self.env.uid != SUPERUSER_ID:
            shared = self.with_user(SUPERUSER_ID).with_company(self.env.company)
        return {
            name: value
            for name, value in super(IrDefault, shared)._get_model_defaults(model_name, condition).items()
            if name in model._fields and (model._fields[name].company_dependent or not UNWRITABLE_FIELD.search(name))
        }
