"""How much may be imported."""

from collections.abc import Iterator
from contextlib import contextmanager

from odoo import api
from odoo.exceptions import UserError

from ....lib.message import translated
from ....lib.skillpack.values import Limits, PackageError
from ...core.skills.limits import limit_among

DEFAULTS = {"package_files": Limits.files, "package_megabytes": Limits.megabytes}


def package_limits(env: api.Environment) -> Limits:
    return Limits(*(limit_among(DEFAULTS, env, name) for name in DEFAULTS))


@contextmanager
def as_user_errors(env: api.Environment) -> Iterator[None]:
    try:
        yield
    except PackageError as error:
        raise UserError(translated(env._, error)) from error
