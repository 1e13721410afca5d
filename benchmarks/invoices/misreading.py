"""Text pages as OCR might have read them, at none of its cost."""

import unicodedata
from random import Random

from ...lib.invoice.page import Page, Word

LOOK_ALIKES = {"l": "1", "I": "l", "O": "0", "S": "5", "B": "8", "m": "rn", "e": "c", "i": "l", "a": "o", ":": ";"}
SWAP_CHANCE = 0.05
ACCENT_LOSS_CHANCE = 0.3
MAX_SHIFT = 0.6


def misread(page: Page, rng: Random) -> Page:
    """With lost accents, look-alike letters and shaky boxes. Words with a digit keep their text, so answers hold."""
    return page._replace(words=[_misread_word(word, rng) for word in page.words], from_ocr=True)


def _misread_word(word: Word, rng: Random) -> Word:
    text, shift = word.text, rng.uniform(-MAX_SHIFT, MAX_SHIFT)
    if not any(map(str.isdigit, text)):
        if rng.random() < ACCENT_LOSS_CHANCE:
            text = "".join(part for part in unicodedata.normalize("NFD", text) if not unicodedata.combining(part))
        if rng.random() < SWAP_CHANCE:
            at = rng.randrange(len(text))
            text = text[:at] + LOOK_ALIKES.get(text[at], text[at]) + text[at + 1 :]
    return word._replace(text=text, top=word.top + shift, bottom=word.bottom + shift)
