"""The browser's process, with a real Chromium and without Odoo."""

import os
import resource
import signal
import socket
from base64 import b64decode
from contextlib import suppress
from dataclasses import asdict, replace
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from ...lib.credentials import Credential
from ...lib.http import HttpError
from ...lib.runners.browser.allowed_hosts import AllowedHosts, parse_hosts
from ...lib.runners.browser.client import Browser, Installation
from ...lib.runners.browser.errors import BrowserError
from ...lib.runners.filtering_proxy import Refused
from .portal import INVOICES, PASSWORD, SIGN_IN, USER, playwright_python, portal, ref, wait_until


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("data") / ("long" * 30), playwright_python(), None, 2)
    yield installation
    installation.close("*")


@pytest.fixture
def site():
    with portal() as server:
        yield server


@pytest.fixture
def other():
    with portal() as server:
        yield server


def reaching(*sites, odoo=None):
    return AllowedHosts([site.host for site in sites], ["127.0.0.1"], odoo.url if odoo else "http://127.0.0.1:1", [])


@pytest.fixture
def browser(installation, site):
    """One Chromium serves most of the tests."""
    return Browser(installation, "shared", reaching(site), 300)


def act(browser, verb, elements=(), **arguments):
    try:
        expected = browser.ask("look", elements=list(elements))["digest"]
    except BrowserError as fault:
        assert fault.cause == "closed"
        expected = ""
    return browser.ask(verb, expected=expected, **arguments)


def visit(browser, site, html):
    site.pages["/page"] = html
    return act(browser, "navigate", url=f"{site.url}/page")


def click(browser, page, name):
    element = ref(page["page"], name)
    return act(browser, "click", [element], element=element)


def sign_in(browser, page, origin, names=("User", "Password")):
    *fields, button = elements = [ref(page["page"], name) for name in (*names, "Sign in")]
    credential = asdict(Credential("login", origin, PASSWORD, USER))
    return act(browser, "sign_in", elements, fields=fields, button=button, credential=credential)


def cause_of(function, *arguments, **options):
    with pytest.raises(BrowserError) as caught:
        function(*arguments, **options)
    return caught.value.cause


def test_hosts_as_people_paste_them():
    pasted = "HTTPS://Portal.Example.com/login?next=http://a ;*.example.net,\nportal.example.com. számla.hu:8443"
    assert parse_hosts(pasted) == ["portal.example.com", "*.example.net", "xn--szmla-yqa.hu:8443"]
    for word in ("*", "*.com", "file:///tmp", "user@example.com", "a*.example.com", "example.com:x"):
        with pytest.raises(ValueError):
            parse_hosts(word)


def test_what_an_address_is_refused_for(site):
    allowed_hosts = AllowedHosts(["*.example.test", site.host], [], "http://127.0.0.1:1", [site.server_port])
    allowed_hosts.check_url("https://a.b.example.test/")
    for url in ("https://example.test", "https://notexample.test", "https://a.example.test:8069"):
        with pytest.raises(Refused, match="not among"):
            allowed_hosts.check_url(url)
    for url in ("file:///invoice.pdf", "javascript:1", "chrome://version", "https://a.example.test@other.test"):
        with pytest.raises(HttpError):
            allowed_hosts.check_url(url)
    with pytest.raises(Refused, match="private address"):
        allowed_hosts.check_url(site.url)
    with pytest.raises(Refused, match="Odoo itself"):
        replace(allowed_hosts, private_hosts=["127.0.0.1"]).check_url(site.url)


def test_no_traffic_reaches_an_unlisted_host(browser, site, other):
    with socket.socket(type=socket.SOCK_DGRAM) as stun:
        stun.bind(("127.0.0.1", 0))
        site.pages["/worker.js"] = f"fetch('{other.url}/worker').catch(() => fetch('/worker-tried'))"
        site.redirects["/away"] = other.url
        script = f"""
            fetch('{other.url}/fetch'); navigator.sendBeacon('{other.url}/beacon'); new WebSocket('ws://{other.host}');
            navigator.serviceWorker.register('/worker.js');
            const call = new RTCPeerConnection({{iceServers: [{{urls: 'stun:127.0.0.1:{stun.getsockname()[1]}'}}]}});
            call.createDataChannel('a'); call.setLocalDescription();"""
        html = f"""<img src="{other.url}/a.png"><img src="http://localhost:{other.server_port}/b.png"><img src="/away">
            <iframe src="{other.url}"></iframe><a href="{other.url}" target="_blank">Popup</a>"""
        page = visit(browser, site, f"{html}<script>{script}</script>")
        assert f"{other.host} is not among the browser's hosts." in page["blocked"]
        wait_until(lambda: any(path == "/worker-tried" for _method, path, _cookie in site.requests))
        click(browser, page, "Popup")
        assert cause_of(act, browser, "navigate", url=f"{site.url}/away") == "unreachable"
        assert other.connections == 0
        with pytest.raises(BlockingIOError):
            stun.recv(100, socket.MSG_DONTWAIT)


def test_neither_odoo_nor_a_file_is_opened(browser, site, other, tmp_path):
    browser = replace(browser, allowed_hosts=reaching(site, other, odoo=other))
    (file := tmp_path / "note.txt").write_text("On the server's disk")
    site.redirects.update({"/odoo": other.url, "/file": file.as_uri()})
    page = visit(browser, site, f'<iframe src="{file.as_uri()}"></iframe><a href="{file.as_uri()}">Note</a>')
    assert "disk" not in click(browser, page, "Note")["page"]
    for url in (f"{site.url}/file", file.as_uri()):
        cause_of(act, browser, "navigate", url=url)
        assert "disk" not in str(browser.ask("read"))
    with pytest.raises(BrowserError, match="Odoo itself"):
        act(browser, "navigate", url=f"{site.url}/odoo")
    assert other.connections == 0


def test_a_password_that_the_site_echoes_is_hidden(browser, site):
    page = sign_in(browser, visit(browser, site, SIGN_IN.replace("/session", "/echo")), site.url)
    assert site.posts[0][1]["password"] == [PASSWORD]
    assert "We could not use ••••••" in page["page"]
    assert "víz" not in str(page)
    picture = Image.open(BytesIO(b64decode(browser.ask("capture", kind="png")["data"]))).convert("L")
    assert sum(picture.histogram()[:60]) == 0, "Some black text was left uncovered"
    assert cause_of(browser.ask, "capture", kind="pdf") == "shows_password"


def test_a_password_does_not_stay_in_its_field(browser, site):
    html = SIGN_IN.replace("<form", '<form onsubmit="return false"') + (
        '<button onclick="this.innerText = `Length ${document.forms[0].password.value.length}`">Show</button>'
    )
    assert "Length 0" in click(browser, sign_in(browser, visit(browser, site, html), site.url), "Show")["page"]


def test_a_password_does_not_follow_the_focus(browser, site):
    html = SIGN_IN.replace('type="password"', 'type="password" onfocus="this.form.user.focus()"')
    assert "Your invoices" in sign_in(browser, visit(browser, site, html), site.url)["page"]


def test_a_password_goes_only_into_a_password_field_of_its_host(browser, site, other):
    browser = replace(browser, allowed_hosts=reaching(site, other))
    other.pages["/"] = SIGN_IN
    assert cause_of(sign_in, browser, visit(browser, site, SIGN_IN), other.url) == "other_host"
    for html in (SIGN_IN.replace("/session", other.url), f'<iframe src="{other.url}" height="400"></iframe>'):
        assert cause_of(sign_in, browser, visit(browser, site, html), site.url) == "other_host"
    page = visit(browser, site, SIGN_IN.replace('type="password"', ""))
    assert cause_of(sign_in, browser, page, site.url) == "not_sign_in_fields"
    element = ref(visit(browser, site, SIGN_IN)["page"], "Password")
    assert cause_of(act, browser, "fill", [element], element=element, text="guess") == "password_field"
    assert not site.posts + other.posts


def test_a_password_is_not_sent_on_to_another_listed_host(browser, site, other):
    browser = replace(browser, allowed_hosts=reaching(site, other))
    site.redirects["/moved"] = f"{other.url}/session"
    turning = SIGN_IN.replace("<form", f"<form onsubmit=\"this.setAttribute('action', '{other.url}')\"")
    for html in (SIGN_IN.replace("/session", "/moved"), turning, turning.replace('"post"', '"get"')):
        page = sign_in(browser, visit(browser, site, html), site.url)
        assert page["blocked"] == [f"The password was not sent on to {other.url}."]
    assert not other.requests
    site.redirects["/invoices"], other.pages["/"] = other.url, INVOICES
    assert sign_in(browser, visit(browser, site, SIGN_IN), site.url)["address"] == f"{other.url}/"


def test_a_password_in_an_address_is_hidden_in_the_pages_encoding(browser, site):
    site.charset = "iso-8859-2"
    page = sign_in(browser, visit(browser, site, SIGN_IN.replace('"post"', '"get"')), site.url)
    assert "password=••••••&" in page["address"]


def test_a_target_is_what_the_click_would_reach(browser, site):
    html = """<nav aria-label="Box"><a href="/cancel">Cancel the contract</a></nav>
        <form method="post" action="/order"><h2><label for="go"><img alt="Help" width="50" height="50"></label></h2>
        <button id="go">Order</button><a href="/terms" aria-label="Terms"><button>Agree</button></a></form>
        <a href="/next"><button>Next</button></a>"""
    outline = visit(browser, site, html)["page"]
    for name in ("Box", "Terms"):
        assert cause_of(browser.ask, "look", elements=[ref(outline, name)]) == "holds_others"
    assert browser.ask("look", elements=[ref(outline, 'button "Next')])["targets"][0]["link"] == f"{site.url}/next"
    (target,) = browser.ask("look", elements=[ref(outline, 'img "Help')])["targets"]
    assert (target["tag"], target["action"]) == ("button", f"{site.url}/order")


def test_filling_a_form_and_following_a_new_tab(browser, site):
    html = """<form method="post" action="/search" target="_blank"><input name="words" placeholder="Words">
        <select name="year" aria-label="Year"><option>2025<option>2026</select><button>Find</button></form>"""
    page = visit(browser, site, html)
    for name, text in (("Words", "rent"), ("Year", "2026")):
        element = ref(page["page"], name)
        page = act(browser, "fill", [element], element=element, text=text)
    assert click(browser, page, "Find")["address"] == f"{site.url}/search"
    assert site.posts == [("/search", {"words": ["rent"], "year": ["2026"]})]


def test_only_a_download_keeps_a_file(browser, site):
    page = sign_in(browser, visit(browser, site, SIGN_IN), site.url)
    page = click(browser, page, "PDF")
    assert "browser_download" in page["note"]
    file = act(browser, "download", element="", url=f"{site.url}/files/7")
    assert b64decode(file["data"]) == site.invoice
    assert b64decode(browser.ask("capture", kind="pdf")["data"]).startswith(b"%PDF")
    site.invoice = b"%PDF" + bytes(26 * 2**20)
    assert cause_of(act, browser, "download", element="", url=f"{site.url}/files/7") == "too_large"


def test_a_frame_that_never_loads_does_not_stop_a_screenshot(browser, site):
    sign_in(browser, visit(browser, site, SIGN_IN), site.url)
    visit(browser, site, '<p style="height: 20000px">Top</p><iframe loading="lazy" src="/chat"></iframe>')
    assert b64decode(browser.ask("look", elements=[])["screenshot"]).startswith(b"\xff\xd8")
    act(browser, "navigate", url=site.url)


def test_a_long_page_comes_in_parts(browser, site):
    page = visit(browser, site, "".join(f"<p>Invoice number {number}</p>" for number in range(600)))
    assert "number 599" in browser.ask("read", part=page["parts"])["page"] not in page["page"]


def test_browsers_are_apart_capped_and_end_in_time(browser, installation, site):
    sign_in(browser, visit(browser, site, SIGN_IN), site.url)
    # As in an Odoo worker, which limits its address space.
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (8 * 2**30, limits[1]))
    try:
        brief = replace(browser, name="brief", seconds=2)
        assert "Sign in" in act(brief, "navigate", url=site.url)["page"]
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)
    third = replace(browser, name="third", installation=replace(installation, max_browsers=1))
    assert cause_of(third.ask, "navigate", expected="", url=site.url) == "too_many"
    assert installation.folder.stat().st_mode & 0o077 == 0
    wait_until(lambda: not list(installation.folder.glob("*/brief.*")))
    assert cause_of(brief.ask, "read") == "closed"
    assert "Your invoices" in browser.ask("read")["page"]


def test_a_browser_that_is_told_to_stop_leaves_no_profile(browser, installation, site):
    visit(browser, site, "<p>Open</p>")
    (folder,) = installation.folder.glob("*/shared.*")
    os.kill(process_of(folder), signal.SIGTERM)
    wait_until(lambda: not folder.exists())


def process_of(folder):
    """The one that was started with this folder as an argument."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if bytes(folder) in path.read_bytes().split(b"\0"):
                found.append(int(path.parent.name))
    (number,) = found
    return number


def test_a_missing_program_is_named(installation):
    with pytest.raises(BrowserError, match="Chromium was not found"):
        replace(installation, chromium="no-such-chromium").check()
    with pytest.raises(BrowserError, match="did not start"):
        replace(installation, python="no-such-python").check()
