"""Turns the bytes of a text file into text."""

from bs4 import UnicodeDammit

# Where Windows and Excel save text as Windows-1250, which no detector tells reliably from Windows-1252.
CENTRAL_EUROPE = ("HU", "CZ", "SK", "PL", "SI", "HR", "RO")


def decoded(data: bytes, country: str | None = None) -> str:
    """Goes by a byte order mark, then UTF-8, an XML declaration, the country's code page, and last a guess."""
    code_page = ["cp1250"] if country in CENTRAL_EUROPE and not data.startswith(b"<?xml") else []
    return UnicodeDammit(data, user_encodings=["utf-8", *code_page]).unicode_markup or ""
