"""What Odoo does that no rollback undoes: it draws ids and numbers, writes files, and sends mail and push messages."""

from typing import Any

from odoo import api, models

from .dry_run import current_dry_run


class Base(models.AbstractModel):
    _inherit = "base"

    def _create(self, data_list: list[dict[str, Any]]) -> models.Model:
        """Use the ids of earlier passes again. PostgreSQL never hands those out a second time, so they are free."""
        if not (dry_run := current_dry_run.get()):
            return super()._create(data_list)
        drawn = dry_run.ids.setdefault(self._name, [])
        free = sorted(set(drawn).difference(self.browse(drawn).exists().ids))
        for data, free_id in zip(data_list, free, strict=False):
            data["stored"]["id"] = free_id
        records = super()._create(data_list)
        drawn.extend(records.ids[len(free) :])
        return records


class IrSequence(models.Model):
    _inherit = "ir.sequence"

    def _next_do(self) -> str:
        return _foreseen(self, self) or super()._next_do()


class IrSequenceDateRange(models.Model):
    _inherit = "ir.sequence.date_range"

    def _next(self) -> str:
        return _foreseen(self.sequence_id, self) or super()._next()


def _foreseen(sequence: models.Model, counter: models.Model) -> str | None:
    """In a dry run, the number that would come next. A sequence without gaps is a row, and is rolled back anyway."""
    dry_run = current_dry_run.get()
    if not dry_run or sequence.implementation != "standard":
        return None
    number = counter.number_next_actual + dry_run.numbers_drawn[counter] * sequence.number_increment
    dry_run.numbers_drawn[counter] += 1
    return str(sequence.get_next_char(number))


class IrAttachment(models.Model):
    _inherit = "ir.attachment"

    @api.model
    def _storage(self) -> str:
        return "db" if current_dry_run.get() else super()._storage()


class MailMail(models.Model):
    _inherit = "mail.mail"

    def _split_by_mail_configuration(self) -> Any:
        """`send` connects to a mail server for each of these batches."""
        return () if current_dry_run.get() else super()._split_by_mail_configuration()


class MailThread(models.AbstractModel):
    _inherit = "mail.thread"

    def _notify_thread_by_web_push(self, *arguments: Any, **options: Any) -> Any:
        return None if current_dry_run.get() else super()._notify_thread_by_web_push(*arguments, **options)
