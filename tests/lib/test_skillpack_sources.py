import hashlib

import pytest

from ...lib.skillpack import directory, sources
from ...lib.skillpack.services import Services
from ...lib.skillpack.values import Limits, PackageError
from ..skill_packages.common import BODY, FILES, skill_files, skill_md, zip_of
from ..skill_packages.hub import Hub

ADDRESS = "https://github.com/acme/skills/tree/HEAD/skills/mileage"


@pytest.fixture
def hub():
    with Hub() as server:
        yield server


def look_up(hub, text=ADDRESS, **limits):
    return sources.look_up(Services(**hub.bases, private_hosts=["127.0.0.1"]), text, Limits(**limits))


def test_a_search_leads_to_a_skill_that_is_not_named_like_its_folder(hub):
    [hit] = look_up(hub, "mileage claims")
    assert (hit.name, hit.source, hit.installs) == ("Mileage claims", "acme/skills", 1200)
    review = look_up(hub, hit.address)
    download = review.download
    assert (download.package.body, download.package.files) == (BODY, FILES)
    assert (download.address, download.revision, hub.calls_left) == (ADDRESS, hub.refs["HEAD"], 58)
    assert directory.worst_risk(review.audits) == "low"


@pytest.mark.parametrize(
    "address",
    [
        "acme/skills@mileage",
        "acme/skills/skills/mileage",
        "npx skills add https://github.com/acme/skills --skill mileage-claims",
        "$ npx -y skills@latest add acme/skills -g -s 'Mileage Claims'",
        "github.com/acme/skills/tree/new/look/skills/mileage/",
        "https://github.com/acme/skills/blob/HEAD/skills/mileage/SKILL.md?plain=1#top",
        "https://raw.githubusercontent.com/acme/skills/refs/heads/new/look/skills/mileage/SKILL.md",
        "https://github.com/acme/skills/archive/refs/heads/new/look.zip",
    ],
)
def test_addresses_as_people_paste_them(hub, address):
    hub.push(skill_files("skills/mileage/"), "new/look")
    assert look_up(hub, address).download.package.files == FILES


@pytest.mark.parametrize("address", ["acme/skills", "https://github.com/acme/skills.git", "git@github.com:acme/skills"])
def test_a_repository_of_several_gives_a_choice(hub, address):
    assert [hit.address for hit in look_up(hub, address)] == [ADDRESS, ADDRESS.replace("mileage", "other")]


def test_links_and_submodules_are_skipped(hub):
    hub.more_entries = [
        {"path": "skills/mileage/link", "mode": "120000", "type": "blob", "size": 3, "sha": "1" * 40},
        {"path": "skills/mileage/module", "mode": "160000", "type": "commit", "sha": "2" * 40},
    ]
    download = look_up(hub).download
    assert (download.package.files, download.skipped) == (FILES, ("skills/mileage/link", "skills/mileage/module"))


SECONDARY_LIMIT = {"message": "You have exceeded a secondary rate limit."}
HOURLY_LIMIT = {"X-RateLimit-Remaining": "41", "X-RateLimit-Reset": "99999999999"}


@pytest.mark.parametrize(
    ("state", "text", "cause"),
    [
        ({"calls_left": 1}, ADDRESS, "too many requests.*in 20 minutes"),
        ({"replies": {"/github_api": (403, SECONDARY_LIMIT, HOURLY_LIMIT)}}, ADDRESS, "too many requests.*later"),
        ({"is_truncated": True}, ADDRESS, "too large"),
        ({"more_entries": [{"path": "a"}]}, ADDRESS, "not be understood"),
        ({"replies": {"/github_files": (200, b"", {})}}, ADDRESS, "not the file of that commit"),
        ({"replies": {"/github_api": (200, b"<html>", {})}}, ADDRESS, "not be understood"),
        ({"replies": {"/github_api": (503, b"", {})}}, ADDRESS, "status 503"),
        ({}, "acme/private", "no public repository"),
        ({}, ADDRESS.replace("HEAD", "gone"), "no such branch"),
        ({}, ADDRESS.replace("HEAD", "%2e%2e"), "leads out"),
        ({}, "acme/skills@missing", "no such skill"),
        ({"replies": {"/directory": (429, b"", {"Retry-After": "30"})}}, "words", "too many requests.*in a minute"),
        ({"replies": {"/directory": (200, {"skills": [1]}, {})}}, "words", "not be understood"),
    ],
)
def test_failures_name_their_cause(hub, state, text, cause):
    vars(hub).update(state)
    with pytest.raises(PackageError, match=cause):
        look_up(hub, text)


def test_a_skill_over_the_limit_is_not_downloaded(hub):
    with pytest.raises(PackageError, match="more than 2 files"):
        look_up(hub, files=2)
    assert not any("github_files" in path for path in hub.requests)


@pytest.mark.parametrize(
    ("reply", "risk"),
    [
        ((500, b"", {}), "unknown"),
        ((200, b"[", {}), "unknown"),
        ((200, {"mileage-claims": None}, {}), "unknown"),
        ((200, {"mileage-claims": {"a": {"risk": "fine"}}}, {}), "unknown"),
        ((200, {"mileage-claims": {"a": {"risk": "safe"}}, "mileage": {"b": {"risk": "HIGH"}}}, {}), "high"),
    ],
)
def test_the_worst_audit_counts(hub, reply, risk):
    hub.replies["/audits"] = reply
    assert directory.worst_risk(look_up(hub).audits) == risk


def test_an_audit_is_found_under_a_name_that_is_no_slug(hub):
    hub.push(skill_files("skills/mileage/", name="trips:claims"))
    hub.replies["/audits"] = (200, {"trips:claims": {"a": {"risk": "high"}}}, {})
    assert directory.worst_risk(look_up(hub).audits) == "high"


def test_a_web_address(hub):
    data = zip_of({**skill_files(), "other/SKILL.md": skill_md("other")})
    hub.replies = {"/all.zip": (200, data, {}), "/page": (200, b"<p>", {"Content-Type": "text/html"})}
    first, _other = look_up(hub, f"{hub.url}/all.zip")
    review = look_up(hub, first.address)
    assert (review.download.package.files, review.audits) == (FILES, [])
    assert review.download.revision == hashlib.sha256(data).hexdigest()
    with pytest.raises(PackageError, match="web page"):
        look_up(hub, f"{hub.url}/page")


@pytest.mark.parametrize(("scheme", "cause"), [("http", "starts with https"), ("https", "private address")])
def test_an_unlisted_private_host_is_not_reached(hub, scheme, cause):
    with pytest.raises(PackageError, match=cause):
        sources.look_up(Services(**hub.bases), f"{scheme}://127.0.0.1:{hub.server_port}/a.zip", Limits())
    assert not hub.requests
