"""Every difference between Odoo 18 and 19, and every use of Odoo's private parts."""

import threading
import time
from collections.abc import Iterable
from typing import Any

from odoo import models, release
from odoo.service.server import CommonServer, WorkerCron

ODOO_19 = release.version_info[0] >= 19

# res.users: its groups. res.groups: its members, also through implied groups.
USER_GROUPS = "group_ids" if ODOO_19 else "groups_id"
GROUP_MEMBERS = "all_user_ids" if ODOO_19 else "users"
USABLE_ACCOUNT = ("active", "=", True) if ODOO_19 else ("deprecated", "=", False)
# account.move.line: the share of a purchase that is deductible, which Odoo 18 lacks.
DEDUCTIBLE_SHARE = "deductible_amount" if ODOO_19 else None
# purchase.order.line
ORDER_LINE_UNIT = "product_uom_id" if ODOO_19 else "product_uom"
ORDER_LINE_TAXES = "tax_ids" if ODOO_19 else "taxes_id"
# account.move.line: Odoo 19 has a box for this on the invoice.
NOT_EXCLUDED_FROM_FOLLOW_UP = [("no_followup", "=", False)] if ODOO_19 else []


class _Constraint18:
    def __init__(self, definition: str, message: str) -> None:
        self.definition, self.message = definition, message

    def __set_name__(self, owner: Any, name: str) -> None:
        if getattr(owner, "pool", None) is None:
            declared = owner.__dict__.get("_sql_constraints", [])
            owner._sql_constraints = [*declared, (name.lstrip("_"), self.definition, self.message)]


Constraint: Any = models.Constraint if ODOO_19 else _Constraint18


def all_of(domains: Iterable[list]) -> list:
    """Join domains so that an untrusted one can't loosen the others."""
    if ODOO_19:
        from odoo.fields import Domain

        return list(Domain.AND(domains))
    from odoo.osv import expression

    return expression.AND(domains)


def is_convertible(unit: models.Model, other: models.Model) -> bool:
    return bool(unit._has_common_reference(other) if ODOO_19 else unit.category_id == other.category_id)


def group_ids_of(user: models.Model) -> tuple[int, ...]:
    return tuple(user._get_group_ids())


def model_definitions(addon: str) -> list[type[models.BaseModel]]:
    return (models.MetaModel._module_to_models__ if ODOO_19 else models.MetaModel.module_to_models)[addon]


def file_groups_under(groups: models.Model, category: models.Model, privilege_xml_id: str) -> None:
    """Show these groups as one choice on the user form."""
    if ODOO_19:
        values = {"name": category.name, "category_id": category.parent_id.id}
        privilege = {"xml_id": privilege_xml_id, "values": values}
        groups.privilege_id = groups.env["res.groups.privilege"]._load_records([privilege])
    else:
        groups.category_id = category


class NoOnchangeWithoutWriteAccess:
    """In an onchange, a client can give any record other values, such as itself as the owner of a run's contents."""

    __slots__ = ()

    def _update_cache(self: Any, values: dict[str, Any], validate: bool = True) -> None:
        if not self.env.su:
            self._origin.check_access("write")
        super()._update_cache(values, validate)  # type: ignore[misc]


def models_allowed_to(user: models.Model, mode: str) -> frozenset[str]:
    return frozenset(user.env["ir.model.access"].with_user(user)._get_allowed_models(mode))


def is_cached(model: models.Model, field: Any) -> bool:
    """Whether the transaction's cache holds this field for any record."""
    return bool(model.env.cache.get_records(model, field, all_contexts=True))


def request_start_time() -> float | None:
    """None outside a request. Odoo's own `request` can't tell, since it is unset during an XML-RPC call."""
    return getattr(threading.current_thread(), "perf_t0", None)


def in_cron_worker() -> bool:
    return bool(_prefork_cron_worker()) or getattr(threading.current_thread(), "type", None) == "cron"


def is_running_a_cron(thread: threading.Thread) -> bool:
    """Odoo gives a cron thread a start time while it is at work."""
    return bool(getattr(thread, "start_time", None))


def restart_cron_clock() -> None:
    """Give this cron its whole time limit again. Odoo has counted the jobs before it, and in prefork its sleep too."""
    if worker := _prefork_cron_worker():
        worker.multi.pipe_ping(worker.watchdog_pipe)
    elif in_cron_worker():
        vars(threading.current_thread())["start_time"] = time.time()


def _prefork_cron_worker() -> WorkerCron | None:
    """The worker that this thread serves. Odoo keeps it only as the owner of the method that the thread runs."""
    owner = getattr(getattr(threading.current_thread(), "_target", None), "__self__", None)
    return owner if isinstance(owner, WorkerCron) else None


on_server_stop = CommonServer.on_stop

# On account.move, where l10n_hu_edi_receive is installed: it takes a page of NAV's list and the company.
NAV_SYNC_READS_LIST = "_l10n_hu_edi_parse_digest_response"


class NavConnection:
    """The signing and sending of l10n_hu_edi, which must be installed."""

    def __init__(self, env: Any) -> None:
        from odoo.addons.l10n_hu_edi.models.l10n_hu_edi_connection import L10nHuEdiConnection, L10nHuEdiConnectionError

        self.env, self.error, edi = env, L10nHuEdiConnectionError, L10nHuEdiConnection(env)
        self.signed_header, self.post, self.close = (
            edi._get_header_values,
            edi._call_nav_endpoint,
            edi.session.close,
        )
