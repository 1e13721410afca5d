"""Read the picture of a page with the Tesseract program, where RapidOCR is not installed."""

import io
import math
import os
import re
import statistics
import subprocess
import time
import unicodedata
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from ...words import without_accents
from ..limits import PAGE_PIXELS, TOO_SLOW
from ..page import Page, Straightening, Word, letters_and_digits
from ..values import Problem, Unreadable
from .cleaning import MARGIN, evenly_lit, levelling_angle, resized, text_only, without_specks

_POINTS_PER_PIXEL = 72 / 300
_DRAFT_SCALE = 0.7
_LEGIBLE = 0.5
_MAX_INK = 0.2
_SURE = 80
# Tesseract's page segmentation modes. The first garbles columns whose lines don't align.
_ROWS, _SPARSE = "6", "11"

# How each language's invoice words look to a model that knows no accents.
_LANGUAGE_MARKS = {
    "eng": r"invoice|amount|quantity|description|due|payment|price|bill",
    "hun": r"sz[a-z]ml[a-z]+|ad[a-z]+sz[a-z]m|fizet[a-z]+|teljes[a-z]+|mennyis[a-z]+|megnevez[a-z]+|[a-z]sszesen|kft",
    "deu": r"rechnung[a-z]*|gutschrift|[a-z]*betrag|menge|mwst|ust|gmbh|[a-z]*preis|und",
    "fra": r"facture|avoir|montant|quantite|ttc|ht|prix|paiement|siret|echeance",
    "spa": r"factura|fecha|importe|cantidad|precio|imponible|pago|concepto",
    "ita": r"fattura|importo|quantita|prezzo|imponibile|totale|descrizione|scadenza",
    "nld": r"factuur[a-z]*|[a-z]*bedrag|aantal|btw|totaal|omschrijving|prijs|kvk",
    "pol": r"sprzeda[a-z]+|nabywca|nip|razem|wystawienia|warto[a-z]+|nazwa|kwota",
    "ces": r"dodavatel|odberatel|celkem|dph|vystaveni|doklad|splatnosti",
    "slk": r"dodavatel|odberatel|spolu|celkom|dph|vystavenia|vyhotovenia|dodania|splatnosti",
    "ron": r"furnizor|cumparator|cantitate[a]?|valoare[a]?|cui|lei|denumire[a]?|scadent[a-z]*",
    "por": r"fatura|quantidade|contribuinte|vencimento|emissao|pagamento|descri[cg]ao|pre[cg]o",
}


class _Seen(NamedTuple):
    """A word as Tesseract gives it, in pixels."""

    text: str
    left: int
    top: int
    width: int
    height: int
    confidence: float
    line: tuple[str, ...]

    def scaled(self, scale: float) -> "_Seen":
        left, top, width, height = (round(scale * length) for length in self[1:5])
        return self._replace(left=left, top=top, width=width, height=height)

    def overlaps(self, other: "_Seen") -> bool:
        return (
            self.top < other.top + other.height
            and other.top < self.top + self.height
            and self.left < other.left + other.width
            and other.left < self.left + self.width
        )


class Tesseract:
    """Reads a page twice. A quick draft tells which way is up and the language, and is a witness for the numbers.

    Each language that Tesseract loads slows it down, so the second run has only the page's own and English.
    """

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline

    def read(self, grey: Image.Image) -> Page:
        if not self._languages:
            raise Unreadable(Problem("ocr_missing"))
        scale = min(4, math.sqrt(PAGE_PIXELS / (grey.width * grey.height)), 12_000 / max(grey.size))
        image = evenly_lit(resized(without_specks(grey), scale))
        angle = levelling_angle(image)
        image = text_only(image.rotate(angle, Image.BICUBIC, expand=True, fillcolor=255))
        # Tesseract can spend minutes on the texture of a photo that shows no page.
        has_text = 0 < sum(image.histogram()[:160]) < _MAX_INK * image.width * image.height
        turn, language, draft = self._draft(resized(image, _DRAFT_SCALE)) if has_text else (0, "", [])
        if _legibility(draft) < _LEGIBLE / 2:
            return Page(image.width * _POINTS_PER_PIXEL, image.height * _POINTS_PER_PIXEL, [], from_ocr=True)
        image = image.rotate(turn, expand=True)
        languages = [language if language == "ell" else self._language_of(draft), *self._languages[:1]]
        seen = self._recognise(image, "+".join(dict.fromkeys(languages)), _SPARSE)
        draft = [word.scaled(1 / _DRAFT_SCALE) for word in draft]
        if language == "ell":
            seen = [_in_greek(word, draft) for word in seen]
        doubtful = frozenset(word.text for word in seen if _is_doubtful(word, draft))
        # The sparse mode misses characters that stand alone, such as quantities.
        missed = [word for word in draft if word.confidence >= _SURE and not any(map(word.overlaps, seen))]
        doubtful |= {word.text for word in missed if len(word.text) > 2 and any(map(str.isdigit, word.text))}
        words = _words(seen) + _words(missed)
        width, height = (side * _POINTS_PER_PIXEL for side in image.size)
        straightening = Straightening(angle + turn, margin=MARGIN / max(image.size))
        return Page(width, height, words, True, doubtful, straightening=straightening)

    @cached_property
    def _languages(self) -> list[str]:
        """Those installed, English first."""
        names = self._run(["--list-langs"]).splitlines()[1:]
        return sorted(set(names) - {"osd", "equ"}, key=lambda name: (name != "eng", name not in _LANGUAGE_MARKS, name))

    def _draft(self, image: Image.Image) -> tuple[int, str, list[_Seen]]:
        """The first turn and script that is legible, or else the best."""
        latin = self._languages[0]
        tries = [(0, latin), (180, latin), (0, "ell"), (180, "ell"), (90, latin), (270, latin)]
        drafts = []
        for turn, language in tries:
            if language in self._languages:
                seen = self._recognise(image.rotate(turn, expand=True), language, _ROWS)
                drafts.append((turn, language, seen))
                if len(seen) < 5 or _legibility(seen) >= _LEGIBLE:
                    break
        return max(drafts, key=lambda draft: _legibility(draft[2]))

    def _language_of(self, draft: list[_Seen]) -> str:
        plain = without_accents(" ".join(word.text for word in draft).lower())
        marks = {
            name: len(set(re.findall(rf"\b(?:{_LANGUAGE_MARKS[name]})\b", plain))) if name in _LANGUAGE_MARKS else 0
            for name in self._languages
        }
        return max(marks, key=lambda name: marks[name])

    def _recognise(self, image: Image.Image, languages: str, mode: str) -> list[_Seen]:
        file = io.BytesIO()
        image.save(file, "PPM")
        settings = ["-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"]
        table = self._run(["-", "-", "-l", languages, "--psm", mode, "--dpi", "300", *settings], file.getvalue())
        # The Greek model writes mu as the micro sign, or as both.
        table = re.sub("\u03bc?\u00b5\u03bc?", "\u03bc", table) if "ell" in languages else table
        # No model knows the sign in "Nº".
        table = re.sub(r"(?m)\tN[?®°*][2°]?$", "\tNº", table)
        rows = (line.split("\t") for line in table.split("\n")[1:])
        return [
            _Seen(text, int(row[6]), int(row[7]), int(row[8]), int(row[9]), float(row[10]), tuple(row[2:5]))
            for row in rows
            if len(row) == 12 and (text := row[11].strip().strip("|"))
        ]

    def _run(self, arguments: list[str], data: bytes = b"") -> str:
        try:
            result = subprocess.run(
                ["tesseract", *arguments],
                input=data,
                capture_output=True,
                check=True,
                timeout=self.deadline - time.monotonic(),
                # Tesseract's threads mostly wait for each other, and starve the server.
                env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            )
        except subprocess.TimeoutExpired as error:
            raise Unreadable(TOO_SLOW) from error
        return result.stdout.decode(errors="replace")


def _in_greek(word: _Seen, draft: list[_Seen]) -> _Seen:
    """With English loaded, Greek capitals come out as their Latin lookalikes. The draft had Greek alone."""
    there = [other for other in draft if word.overlaps(other)]
    if len(there) == 1 and there[0].confidence >= 60 and not any(map(str.isdigit, word.text + there[0].text)):
        is_latin_too = all(unicodedata.normalize("NFD", char)[0] in "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ." for char in there[0].text)
        if there[0].text.isupper() and re.search("[A-Z]", word.text) and not is_latin_too:
            return word._replace(text=there[0].text)
    return word


def _is_doubtful(word: _Seen, draft: list[_Seen]) -> bool:
    if not any(map(str.isdigit, word.text)):
        return False
    there = [other for other in draft if word.overlaps(other)]
    if letters_and_digits(word.text) in "".join(letters_and_digits(other.text) for other in there):
        return False
    return word.confidence < 90 or any(other.confidence >= 50 for other in there)


def _legibility(seen: list[_Seen]) -> float:
    """The share of letters that stand in confidently read words. Digits read well in any script, some upside down."""
    letters = [(sum(map(str.isalpha, word.text)), word.confidence) for word in seen if len(word.text) > 2]
    return sum(count for count, confidence in letters if confidence >= 70) / max(1, sum(count for count, _ in letters))


def _words(seen: list[_Seen]) -> list[Word]:
    """Tesseract's boxes rise and fall with each word's letters. These are all as high as the line's capitals."""
    lines: dict[tuple[str, ...], list[_Seen]] = {}
    for word in seen:
        if word.confidence >= 30 or any(map(str.isalnum, word.text)):
            lines.setdefault(word.line, []).append(word)
    words = []
    for line in lines.values():
        measures = [_size_and_baseline(word) for word in line]
        usual_size, usual_baseline = (statistics.median(values) for values in zip(*measures, strict=True))
        for word, (size, baseline) in zip(line, measures, strict=True):
            is_mark = not any(map(str.isalnum, word.text))
            if is_mark or (abs(size / usual_size - 1) < 0.3 and abs(baseline - usual_baseline) < 0.3 * usual_size):
                size, baseline = usual_size, usual_baseline
            box = (word.left, baseline - 0.75 * size, word.left + word.width, baseline + 0.05 * size)
            words.append(Word(word.text, *(side * _POINTS_PER_PIXEL for side in box)))
    return words


def _size_and_baseline(word: _Seen) -> tuple[float, float]:
    above = 0.53 if re.fullmatch(r"[acegmnopqrsuvwxyz.,:;-]+", word.text) else 0.73
    below = 0.2 if re.search(r"[gjpqy()@]", word.text) else 0.13 if re.search(r"[,;]", word.text) else 0
    size = max(1, word.height) / (above + below)
    return size, word.top + above * size
