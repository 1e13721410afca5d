"""A model's reading of a bill that proved too little, for companies that choose to send their documents."""

import hashlib

from odoo import fields, models

from ....lib.invoice.bundle import Bundle
from ....lib.invoice.model_reading import INSTRUCTIONS, SCHEMA, document_prompt, may_ask_model, read_answer, unanswered
from ....lib.invoice.values import Hints, Problem, Reading
from ....lib.llm.adapter import parsed
from ....lib.llm.tokens import request_tokens
from ....lib.llm.values import ContextOverflow, Message, Request
from ...core.providers.failures import ProviderFailure, failure_from
from ...core.runs.calls import current_call


class ResCompany(models.Model):
    _inherit = "res.company"

    ai_skills_model_reads_bills = fields.Boolean("Model Reading of Bills")
    ai_skills_model_suggests_accounts = fields.Boolean("Suggest Accounts Too")
    ai_skills_bill_provider_id = fields.Many2one("ai.provider", "Provider for Bills")


class AiBillAnswer(models.Model):
    """What a model said of a document, unchecked. It is kept so that no document is sent twice."""

    _name = "ai.bill.answer"
    _description = "AI Model's Answer on a Bill"
    _order = "id desc"

    move_id = fields.Many2one("account.move", required=True, index=True, ondelete="cascade")
    digest = fields.Char(required=True, index=True)
    text = fields.Text(groups=fields.NO_ACCESS)
    accounts = fields.Json(help="The account that it suggests for each line of the bill, by label.")
    # A failure holds for its own run only, and the text is then its cause.
    failed_run_id = fields.Many2one("ai.run", index="btree_not_null", ondelete="cascade")

    def _parsed(self) -> object:
        # A model that is not held to the schema likes to put a fence or a sentence around it.
        text = self.text or ""
        return parsed(text[text.find("{") : text.rfind("}") + 1])


class AccountMove(models.Model):
    _inherit = "account.move"

    def _ai_skills_second_reading(self, bundle: Bundle, hints: Hints, reading: Reading) -> Reading:
        company, call = self.company_id.sudo(), current_call.get(None)
        if not (call and company.ai_skills_model_reads_bills and may_ask_model(reading)):
            return super()._ai_skills_second_reading(bundle, hints, reading)
        request = Request(INSTRUCTIONS, [Message("user", document_prompt(bundle))], output_schema=SCHEMA)
        answer = self._ai_skills_model_answer(company.ai_skills_bill_provider_id, call.run, request)
        if answer.failed_run_id:
            return unanswered(reading, Problem("model_failed", {"cause": answer.text or ""}))
        return read_answer(bundle, hints, answer._parsed())

    def _ai_skills_model_answer(self, provider: models.Model, run: models.Model, request: Request) -> models.Model:
        answers, prompt = run.env["ai.bill.answer"], request.messages[0].text
        digest = hashlib.sha256(ascii((self.company_id.id, provider.id, provider.model, prompt)).encode()).hexdigest()
        if known := answers.search([("digest", "=", digest), ("failed_run_id", "in", [False, run.id])], limit=1):
            return known
        values = {"move_id": self.id, "digest": digest}
        try:
            # Some servers would drop a part of it without a word.
            if provider and request_tokens(request) >= provider.context_tokens:
                raise failure_from(self.env, provider.name, ContextOverflow(""))
            values["text"] = provider._ask(run, f"bill-{digest[:16]}", lambda: request).text
        except ProviderFailure as failure:
            values.update(failed_run_id=run.id, text=failure.args[0])
        return answers.create(values)
