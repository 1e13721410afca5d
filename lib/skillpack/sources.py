"""From what an administrator typed to skills to choose from, or to one skill with its audits."""

import hashlib
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

from .. import http
from ..message import _lt
from . import archive, directory, github
from .services import Download, Hit, Services, body_of
from .values import Limits, PackageError, printable


@dataclass(frozen=True)
class Review:
    download: Download
    audits: list[directory.Audit]


def look_up(services: Services, text: str, limits: Limits) -> Review | list[Hit]:
    if location := github.location_of(text):
        found = github.fetch(services, location, limits)
    elif "://" in text:
        found = _from_the_web(services, text, limits)
    else:
        return directory.search(services, text)
    return Review(found, directory.audits_of(services, found)) if isinstance(found, Download) else found


def _from_the_web(services: Services, address: str, limits: Limits) -> Download | list[Hit]:
    """After a #, the address can name one of several skills in a zip."""
    url, _mark, name = address.partition("#")
    try:
        origin, parts = http.origin_of(url), urlsplit(url)
    except (http.HttpError, ValueError) as error:
        raise PackageError(*error.args[:1]) from error
    if parts.scheme != "https" and parts.hostname not in services.private_hosts:
        raise PackageError(_lt("Give an address that starts with https://."))
    response = services.get(url, max_bytes=limits.size)
    data = body_of(response, origin)
    if response.headers.get("content-type", "").lower().startswith("text/html"):
        raise PackageError(_lt("This address gives a web page. Give that of a SKILL.md or a zip."))
    packages = archive.read(printable(unquote(parts.path)[-200:]), data, limits)
    named = [package for package in packages if package.name == unquote(name)]
    if named or (len(packages) == 1 and not name):
        return Download((named or packages)[0], address, hashlib.sha256(data).hexdigest())
    return [Hit(printable(package.name), origin, f"{url}#{quote(package.name, safe='')}") for package in packages]
