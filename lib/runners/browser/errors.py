from typing import Literal

Cause = Literal[
    "not_installed",
    "not_started",
    "too_many",
    "closed",
    "unreachable",
    "no_element",
    "holds_others",
    "changed",
    "unusable",
    "password_field",
    "not_sign_in_fields",
    "other_host",
    "shows_password",
    "no_download",
    "too_large",
    "failed",
    "unknown",
]


class BrowserError(Exception):
    """The caller puts its cause into the user's words."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.cause, self.detail = cause, detail
