"""The payment follow-up playbook on one commercial partner, in the current company."""

from collections import defaultdict
from functools import cache, cached_property
from typing import Any

import yaml
from markupsafe import Markup

from odoo import Command, api, fields, models
from odoo.exceptions import UserError
from odoo.tools import file_open, format_amount, format_date

from ....lib.invoice.identifiers import bank_key, name_key
from ....lib.reconcile.references import Remittance, key_of
from ...core.playbooks.outcomes import outcome
from ...runs.preview import Change, Preview, Table
from . import arrears

MAX_UNASSIGNED_READ = 2000


@cache
def wordings() -> dict[str, dict[str, str]]:
    with file_open("ai_skills/data/reminder_wording.yaml", "rb") as file:
        return yaml.safe_load(file)


class FollowUp:
    def __init__(self, contact: models.Model) -> None:
        self.partner, self.env, self.company = contact.commercial_partner_id, contact.env, contact.env.company
        self.balances = arrears.balances(self.env, self.partner).get(self.partner, [])
        self.owed = [balance for balance in self.balances if balance.net > 0]
        overdue = (entry.move for balance in self.owed for entry in balance.entries if entry.due)
        self.invoices = self.env["account.move"].union(*overdue)

    @cached_property
    def recipient(self) -> models.Model:
        billing = self.partner.child_ids.filtered(lambda child: child.type == "invoice" and not child.is_company)
        return (billing | self.partner | self.invoices.partner_id).filtered("email_normalized")[:1]

    @cached_property
    def language(self) -> str:
        return self.recipient.lang or self.partner.lang or "en_US"

    @property
    def sender(self) -> str | None:
        return self.company.email_formatted or self.env.user.email_formatted

    @cached_property
    def obstacle(self) -> dict[str, Any] | None:
        env, names = self.env, {"customer": self.partner.name, "company": self.company.name}
        if self.partner.ai_skills_no_reminders or self.recipient.ai_skills_no_reminders:
            return outcome("skipped", env._("%s is excluded from reminders.", self.partner.name))
        if not self.owed:
            return outcome(
                "skipped", env._("%(customer)s has nothing overdue at %(company)s, net of credits.", **names)
            )
        if recent := arrears.recent_reminders(env, self.partner):
            day = format_date(env, recent[0].date)
            return outcome(
                "skipped", env._("%(customer)s was reminded on %(day)s.", customer=self.partner.name, day=day)
            )
        if reason := self._reason_to_check():
            return outcome("needs_human", reason, overdue=self._listed())
        return None

    def _reason_to_check(self) -> str | None:
        env = self.env
        if credits := [balance for balance in self.balances if balance.net < 0]:
            amounts = self._amounts(credits)
            return env._("The customer's balance of %s in another currency may be meant for these invoices.", amounts)
        if paying := self._unassigned_transaction():
            return env._("The bank transaction “%s” may be this customer's. Reconcile it first.", paying.payment_ref)
        if not self.recipient:
            return env._("%s has no email address.", self.partner.name)
        if not self.sender:
            return env._("%s has no email address to send from.", self.company.name)
        return None

    def _unassigned_transaction(self) -> models.Model | None:
        open_lines = [("company_id", "=", self.company.id), ("is_reconciled", "=", False), ("state", "=", "posted")]
        lines = self.env["account.bank.statement.line"].search_fetch(
            [*open_lines, ("partner_id", "=", False), ("amount", ">", 0)],
            ["payment_ref", "partner_name", "account_number"],
            limit=MAX_UNASSIGNED_READ,
        )
        numbers = defaultdict(set)
        for number in filter(None, self.invoices.mapped("name") + self.invoices.mapped("payment_reference")):
            numbers[key_of(number)].add(number)
        name = name_key(self.partner.name or "")
        accounts = {bank_key(account.acc_number) for account in self.partner.bank_ids}

        def may_be_theirs(line: models.Model) -> bool:
            is_named = line.partner_name and name_key(line.partner_name) == name
            is_their_account = line.account_number and bank_key(line.account_number) in accounts
            text = Remittance(line.payment_ref or "")
            likely = (number for key in text.keys for number in numbers.get(key, ()))
            return bool(is_named or is_their_account or any(map(text.cites, likely)))

        return next(filter(may_be_theirs, lines), None)

    def report(self) -> dict[str, Any]:
        """It has an outcome unless there is a reminder to send."""
        return self.obstacle or {
            "customer": self.partner.name,
            "amount_due": self._amounts(self.owed),
            "overdue": self._listed(),
            "to": self.recipient.email_normalized,
            "subject": self._words["subject"],
            "text": " ".join(self._words[part] for part in ("greeting", "opening", "request", "closing")),
        }

    def preview(self) -> Preview:
        self._check_is_due()
        env, words = self.env, self._words
        changes = [
            Change(env._("Sender"), "", self.sender or ""),
            Change(env._("Recipient"), "", self.recipient.email_formatted),
            Change(env._("Subject"), "", words["subject"]),
            Change(env._("Opening"), "", f"{words['greeting']} {words['opening']}"),
            Change(env._("Closing"), "", f"{words['request']} {words['closing']} {self.company.name}"),
        ]
        # At the rate of the latest due date, so that tomorrow's rate does not put the request out of date.
        day = max(entry.due for balance in self.owed for entry in balance.entries if entry.due)
        amount = sum(one.currency._convert(one.net, self.company.currency_id, self.company, day) for one in self.owed)
        title = env._("Send a payment reminder to %s", self.partner.name)
        # Not the contact, which people may read who may not read its invoices.
        return Preview(title, "ai.payment.reminder", None, changes, self._tables(), amount)

    def send(self, reader: models.Model) -> dict[str, Any]:
        """The reader is the user who hears of a reply."""
        self._check_is_due()
        amounts = self._amounts(self.owed)
        reminder = self._todays_reminder()
        message = reminder.message_post(
            body=self._body(),
            subject=self._words["subject"],
            partner_ids=self.recipient.ids,
            author_id=self.company.partner_id.id,
            email_from=self.sender,
            message_type="comment",
            subtype_xmlid="mail.mt_comment",
            email_layout_xmlid="ai_skills.plain_email",
            # Queued in this transaction, so that the mail and its record stand or fall together.
            force_send=False,
        )
        values = {"amount_due": amounts, "invoice_ids": [Command.set(self.invoices.ids)]}
        email = message.sudo().notification_ids.filtered(lambda one: one.res_partner_id == self.recipient)
        reminder.sudo().write({**values, "notification_id": email.id})
        reminder._message_subscribe(reader.partner_id.ids)
        self.env.ref("mail.ir_cron_mail_scheduler_action").sudo()._trigger()
        to = self.recipient.email_normalized
        told = self.env._("Queued a reminder of %(amounts)s to %(to)s.", to=to, amounts=amounts)
        return outcome("reminded", told, id=reminder.id)

    def _todays_reminder(self) -> models.Model:
        """A new one, or the one whose email failed earlier today."""
        reminders = self.env["ai.payment.reminder"].with_context(mail_create_nolog=True, mail_create_nosubscribe=True)
        values = {"partner_id": self.partner.id, "company_id": self.company.id}
        today = [("date", "=", fields.Date.context_today(reminders)), ("state", "=", "failed")]
        failed = reminders.search([*today, *((name, "=", value) for name, value in values.items())])
        return failed or reminders.create(values)

    def _check_is_due(self) -> None:
        self.env["ai.payment.reminder"].check_access("create")
        if self.obstacle:
            raise UserError(self.obstacle["reason"])

    @cached_property
    def _words(self) -> dict[str, str]:
        wording = wordings().get(self.language.partition("_")[0], wordings()["en"])
        names = {"customer": self.partner.name, "company": self.company.name}
        return {part: " ".join(text.format(**names).split()) for part, text in wording.items()}

    def _body(self) -> Markup:
        values = {"words": self._words, "tables": self._tables(), "company_name": self.company.name}
        return self.env["ir.qweb"]._render("ai_skills.reminder_body", values)

    def _tables(self) -> list[Table]:
        """In the customer's language."""
        words, env = self._words, self.env(context={**self.env.context, "lang": self.language})
        columns = [words[name] for name in ("document", "date", "due_date", "open")]
        return [
            Table(
                balance.currency.name,
                columns,
                [self._row(env, balance, entry) for entry in balance.entries],
                [(words["total"], format_amount(env, balance.net, balance.currency))],
            )
            for balance in self.owed
        ]

    def _row(self, env: api.Environment, balance: arrears.Balance, entry: arrears.Entry) -> list[str]:
        name = entry.move.name
        if not entry.due:
            name = (
                f"{self._words['credit_note']} {name}" if entry.move.move_type == "out_refund" else self._words["paid"]
            )
        days = (format_date(env, day) if day else "" for day in (entry.day, entry.due))
        return [name, *days, format_amount(env, entry.amount, balance.currency)]

    def _listed(self) -> list[dict[str, str]]:
        rows = (self._row(self.env, balance, entry) for balance in self.owed for entry in balance.entries)
        return [dict(zip(("document", "date", "due", "open"), row, strict=True)) for row in rows]

    def _amounts(self, balances: list[arrears.Balance]) -> str:
        return " + ".join(format_amount(self.env, balance.net, balance.currency) for balance in balances)
