"""The page and the headers with which a widget is served."""

import re
import secrets
from html import escape
from pathlib import Path

POLICY = (
    "sandbox allow-scripts",
    "default-src 'none'",
    "script-src 'unsafe-inline' 'unsafe-eval'",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "font-src data:",
    "form-action 'none'",
    "base-uri 'none'",
    "frame-ancestors 'self'",
)
HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": "; ".join(POLICY),
    # The policy governs requests. This also stops what makes none: WebRTC, look-ups and connections opened in advance.
    "Connection-Allowlist": "();webrtc=block",
    "X-DNS-Prefetch-Control": "off",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_HEAD = Path(__file__).with_name("widget_head.html").read_text(encoding="utf-8")
# The first Chromium in which Connection-Allowlist was seen to hold.
CONFINING_CHROMIUM = 156
_CHROMIUM = re.compile(r"Chrome/(\d{1,4})\.")
# None of these can make a browser look up a host, as a link, an anchor, a frame or a <meta> can.
_STILL_ELEMENTS = """
    html head title body style script header footer main nav section article aside figure figcaption details summary
    div span p h1 h2 h3 h4 h5 h6 hr br ul ol li dl dt dd b strong i em u s small sub sup mark code pre blockquote bdi
    table caption colgroup col thead tbody tfoot tr th td img canvas fieldset legend label input button select option
    optgroup textarea output progress meter svg g defs path rect circle ellipse line polyline polygon text tspan marker
    lineargradient radialgradient stop clippath
""".split()  # noqa: SIM905
# An element begins only at a "<" before its name, so this holds however a browser parses the rest.
_OTHER_ELEMENT = re.compile(rf"<(?!(?:{'|'.join(_STILL_ELEMENTS)})[\s/>])(?=[a-z])", re.IGNORECASE | re.ASCII)
_SCRIPT = re.compile(r"<script\b|<[^<>]{1,500}\son[a-z]{3,20}\s?=", re.IGNORECASE)
_LOADED = re.compile(
    r"""<(?:script|img|iframe|link)\b[^<>]{0,500}\s(?:src|href)\s?=\s?["']?(?:https?:)?//""", re.IGNORECASE
)


def has_script(html: str) -> bool:
    """Good enough to tell a model why its page would be blank. Nothing is confined by it."""
    return bool(_SCRIPT.search(html))


def loads_from_network(html: str) -> bool:
    return bool(_LOADED.search(html))


def confines_scripts(user_agent: str) -> bool:
    version = _CHROMIUM.search(user_agent)
    return bool(version and int(version[1]) >= CONFINING_CHROMIUM)


def live(html: str) -> str:
    return f"<!doctype html>{_HEAD}{html}"


def still(html: str, note: str) -> str:
    """With no script but ours. Other elements become unknown ones, which only show what they hold."""
    nonce = secrets.token_hex(16)
    return (
        f"""<!doctype html><meta http-equiv="Content-Security-Policy" content="script-src 'nonce-{nonce}'">"""
        + _HEAD.replace("<script>", f'<script nonce="{nonce}">')
        + f'<p role="status" style="padding: 6px 10px; background: #fef3c7">{escape(note)}</p>'
        + _OTHER_ELEMENT.sub("<still-", html)
    )


def framed(title: str, page: str) -> str:
    """No policy of its own keeps a page from going to another address. That of the page around it does."""
    return (
        f"<!doctype html><title>{escape(title)}</title>"
        '<meta name="viewport" content="width=device-width">'
        "<style>iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0 }</style>"
        f'<iframe sandbox="allow-scripts" title="{escape(title)}" srcdoc="{escape(page)}"></iframe>'
    )
