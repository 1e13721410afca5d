"""Asking NAV, with the technical user, the signature and the address that `l10n_hu_edi` has."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree

from odoo import models
from odoo.exceptions import UserError

from .... import compat
from ....lib.nav.answers import NavError
from ....lib.nav.queries import Query
from ...core.runs.time_limits import cron_time_limit
from ..vendor_bills.res_partner import tax_digits

# Where NAV limits traffic, it allows one request a second.
PAUSE_SECONDS = 1.0
MAX_WAIT_SECONDS = 60


def credentials_of(company: models.Model) -> dict[str, str]:
    """Raises `UserError` with what is missing."""
    env, company = company.env, company.sudo()
    if env["ir.config_parameter"].sudo().get_param("database.is_neutralized"):
        raise UserError(env._("This database is a neutralized copy, so it fetches nothing."))
    if "l10n_hu_edi_server_mode" not in company._fields:
        raise UserError(env._("Install the app “Hungary - E-invoicing” first."))
    if company.l10n_hu_edi_server_mode not in ("production", "test"):
        raise UserError(env._("Enter NAV's technical user in the Invoicing settings, in Production or Test mode."))
    credentials = company._l10n_hu_edi_get_credentials_dict()
    return {**credentials, "vat": tax_digits(credentials["vat"])}


class Connection:
    def __init__(self, edi: compat.NavConnection) -> None:
        self.edi, self.next_call = edi, 0.0

    def ask(self, credentials: dict[str, str], query: Query) -> etree._Element:
        """Commit, so that no transaction waits for NAV, and return its answer. Raises `NavError`."""
        body = query.signed(self.edi.signed_header(credentials))
        self.edi.env["ai.worker"]._commit()
        time.sleep(max(self.next_call - time.monotonic(), 0))
        self.next_call = time.monotonic() + PAUSE_SECONDS
        # Connecting and reading may each take this long, after a slice that took a quarter of the limit.
        seconds = min(MAX_WAIT_SECONDS, cron_time_limit() / 3)
        try:
            return self.edi.post(credentials["mode"], query.operation, body, seconds)
        except self.edi.error as error:
            raise NavError(str(error)[:500]) from error


@contextmanager
def connected(imports: models.Model) -> Iterator[Connection]:
    edi = compat.NavConnection(imports.env)
    try:
        yield Connection(edi)
    finally:
        edi.close()
