"""What a person is asked about, and the rules on it that both sides apply: Odoo before asking, the browser after."""

import re
from typing import TypedDict

from ...masking import MASK, is_secret
from .errors import BrowserError

# An element: `tag`, `type`, `label`, its table's `row`, its `link`, its form's `action`, `method` and origin
# (`sent_to`), and its `frame` with that frame's `origin`.
Target = dict[str, str]
_USER_NAME_TYPES = ("text", "email", "tel", "number")
_PARAMETER = re.compile(r"(?<=[?&#;])([\w.-]+)=[\w.~%+=-]+")
_PROOF = re.compile(r"(.*[_.-])?(sig|signature|key|sid|(php|j)?sess(ion)?(id)?)", re.IGNORECASE)


class Sight(TypedDict):
    address: str
    targets: list[Target]
    # Changes with the browser, the address and the targets, and not with the rest of the page.
    digest: str


NO_PAGE = Sight(address="", targets=[], digest="")


def without_tokens(url: str) -> str:
    """Only values in the query and the fragment are masked, so that host and path stay in plain sight."""

    def shown(pair: re.Match[str]) -> str:
        return f"{pair[1]}={MASK}" if is_secret(pair[1]) or _PROOF.fullmatch(pair[1][-100:]) else pair[0]

    place = re.split("[?#]", url, maxsplit=1)[0]
    return place + _PARAMETER.sub(shown, url[len(place) :])


def check_fillable(target: Target) -> None:
    if target["type"] == "password":
        raise BrowserError("password_field")


def sign_in_origin(targets: list[Target]) -> str:
    """Of a user name's field, a password's or both, and then their button."""
    types = [target["type"] for target in targets[:-1]]
    users, passwords = sum(kind in _USER_NAME_TYPES for kind in types), types.count("password")
    if users > 1 or passwords > 1 or users + passwords < len(types):
        raise BrowserError("not_sign_in_fields")
    origins = {origin for target in targets for origin in (target["origin"], target["sent_to"] or target["origin"])}
    if len(origins) > 1 or "" in origins:
        raise BrowserError("other_host")
    return origins.pop()
