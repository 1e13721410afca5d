"""A model's suggestion of an account, for lines that nothing else has one for, where the company allows that."""

from odoo import models

from ....lib.coding import model_choice
from ....lib.llm.values import Message, Request
from .analysis import BillAnalysis
from .suggestions import Suggestions

_SENT = {("account.account", None), ("account.account", "name")}


def ask_for_accounts(analysis: BillAnalysis, run: models.Model) -> None:
    """For a bill that is about to wait. `Suggestions` finds the answer later, when a person looks at it."""
    bill, company = analysis.bill, analysis.company.sudo()
    is_allowed = run and company.ai_skills_model_reads_bills and company.ai_skills_model_suggests_accounts
    if not is_allowed or _SENT & bill.env["ai.closure"]._closed("read"):
        return
    suggestions = Suggestions(analysis.company)
    labels = suggestions.unsuggested(bill, analysis.open_lines, analysis.contact)[: model_choice.MAX_LINES]
    if not labels:
        return
    prompt = model_choice.question(analysis.invoice.supplier.name or "", labels, suggestions.chart)
    request = Request(model_choice.INSTRUCTIONS, [Message("user", prompt)], output_schema=model_choice.SCHEMA)
    answer = bill._ai_skills_model_answer(company.ai_skills_bill_provider_id, run, request)
    if not answer.failed_run_id:
        accounts = model_choice.chosen_accounts(labels, suggestions.chart, answer._parsed())
        # Another bill may have asked the same.
        own = answer if answer.move_id == bill else answer.copy({"move_id": bill.id})
        own.accounts = {**dict.fromkeys(labels), **accounts}
