from odoo import fields, models
from odoo.exceptions import AccessError, UserError

from .partitions import SHARED


class AiMemoryPromotion(models.Model):
    """A request to share a private memory. It keeps the text as it was asked for, and nobody can change that."""

    _name = "ai.memory.promotion"
    _description = "AI Memory Promotion"
    _order = "id desc"

    memory_id = fields.Many2one("ai.memory", required=True, index=True, ondelete="cascade")
    content = fields.Text("Memory Text", required=True)
    subject = fields.Char()
    is_standing = fields.Boolean("Standing Preference", help="It would be in every prompt of everyone.")
    source = fields.Selection(lambda self: self.env["ai.memory"]._fields["source"].selection)
    scope = fields.Selection([("company", "The company"), ("system", "All companies")], "Share With", required=True)
    user_id = fields.Many2one("res.users", "Asked By", required=True, ondelete="cascade")
    company_id = fields.Many2one("res.company", required=True, ondelete="cascade")
    state = fields.Selection(
        [("pending", "To Decide"), ("approved", "Approved"), ("rejected", "Rejected")], required=True, default="pending"
    )
    decider_id = fields.Many2one("res.users", "Decided By")
    shared_id = fields.Many2one("ai.memory", "Shared Memory", index="btree_not_null", ondelete="cascade")

    def _compute_display_name(self) -> None:
        self.display_name = self.env._("Request to Share")

    def action_approve(self) -> None:
        for request in self._decided("approved"):
            values = {name: request[name] for name in ("content", "subject", "scope", "is_standing")}
            values.update(company_id=request.company_id.id, source="promotion")
            request.shared_id = request.env["ai.memory"].create(values)

    def action_reject(self) -> None:
        self._decided("rejected")

    def _decided(self, state: str) -> models.Model:
        if self - self.exists():
            raise UserError(self.env._("This request has been withdrawn, since its memory was changed or forgotten."))
        self.check_access("read")
        if not self.env.su and not self.env.user.has_group("ai_skills.group_ai_admin"):
            raise AccessError(self.env._("Only an AI Administrator decides what is shared."))
        if any(request.state != "pending" for request in self):
            raise UserError(self.env._("This request has been decided already."))
        self.sudo().write({"state": state, "decider_id": self.env.uid})
        return self.sudo()


class AiMemory(models.Model):
    _inherit = "ai.memory"

    promotion_ids = fields.One2many("ai.memory.promotion", "memory_id", "Sharing Requests", readonly=True)

    def action_request_promotion(self, scope: str | None = None) -> None:
        """Ask to share it with the company, or with the scope "system". It replaces an earlier request."""
        self.check_access("write")
        scope = scope or self.env.context.get("ai_skills_share_with", "company")
        if scope not in SHARED or any(memory.scope in SHARED or not memory.sudo().shelf for memory in self):
            raise UserError(self.env._("Only a private memory that is in use can be shared with a company, or all."))
        for memory in self.with_env(self.env(context={}, su=True)):
            memory._withdraw_sharing_request()
            values = {name: memory[name] for name in ("content", "subject", "is_standing", "source")}
            values.update(scope=scope, user_id=self.env.uid, company_id=(memory.company_id or self.env.company).id)
            memory.promotion_ids.create({**values, "memory_id": memory.id})
            memory.suggestion = False

    def _withdraw_sharing_request(self) -> None:
        """Also when the memory changes, or text that its owner has removed could still be shared."""
        self.sudo().promotion_ids.filtered(lambda request: request.state == "pending").unlink()
