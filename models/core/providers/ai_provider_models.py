from dataclasses import replace
from typing import Any

from odoo import Command, fields, models

from ....lib.llm.client import list_models
from ....lib.llm.values import ProviderError
from .failures import failure_from

# The test holds an HTTP worker.
TEST_SECONDS = 10
MAX_MODELS = 2_000


class AiProvider(models.Model):
    _inherit = "ai.provider"

    def action_test_connection(self) -> dict[str, Any]:
        self.ensure_one().check_access("write")
        try:
            names = list_models(replace(self._endpoint(), seconds=TEST_SECONDS))
        except ProviderError as error:
            raise failure_from(self.env, self.name, error) from None
        offers = [Command.create({"name": name}) for name in names[:MAX_MODELS]]
        test = self.env["ai.provider.test"].create({"provider_id": self.id, "offer_ids": offers})
        test.chosen_id, test.embedding_id = test._offer_of(self.model), test._offer_of(self.embedding_model)
        title = self.env._("The model is not listed") if test.unlisted else self.env._("The provider answers")
        return test._get_records_action(name=title, target="new")


class AiProviderTest(models.TransientModel):
    _name = "ai.provider.test"
    _description = "AI Provider Connection Test"

    provider_id = fields.Many2one("ai.provider", required=True, ondelete="cascade")
    protocol = fields.Selection(related="provider_id.protocol")
    offer_ids = fields.One2many("ai.provider.offer", "test_id")
    offer_count = fields.Integer(compute="_compute_offer_count")
    chosen_id = fields.Many2one("ai.provider.offer", "Model", domain="[('test_id', '=', id)]")
    embedding_id = fields.Many2one("ai.provider.offer", "Embedding Model", domain="[('test_id', '=', id)]")
    unlisted = fields.Char(compute="_compute_unlisted", help="The provider's models that it did not list.")

    def _compute_unlisted(self) -> None:
        for test in self:
            names = filter(None, (test.provider_id.model, test.provider_id.embedding_model))
            test.unlisted = ", ".join(name for name in names if not test._offer_of(name))

    def _offer_of(self, name: str | bool) -> models.Model:
        # Ollama lists a model with its tag, which a request may leave out.
        return self.offer_ids.filtered(lambda offer: offer.name in (name, f"{name}:latest"))[:1]

    def _compute_offer_count(self) -> None:
        for test in self:
            test.offer_count = len(test.offer_ids)

    def action_use(self) -> None:
        for test in self:
            chosen = {"model": test.chosen_id.name, "embedding_model": test.embedding_id.name}
            test.provider_id.write({field: name for field, name in chosen.items() if name})


class AiProviderOffer(models.TransientModel):
    _name = "ai.provider.offer"
    _description = "Model Offered by an AI Provider"
    _order = "name"

    test_id = fields.Many2one("ai.provider.test", required=True, ondelete="cascade")
    name = fields.Char(required=True)
