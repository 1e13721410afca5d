"""Turn the picture of a page into words with their places.

RapidOCR does it where it is installed (`rapid`, on top of `networks`), and Tesseract elsewhere (`tesseract`, after
`cleaning`). Either marks the numbers that it is unsure of. An engine is imported only when a page needs it, and only
in the child process of `worker`, so Odoo's own processes never hold one.
"""

import logging
import os
import shutil
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ..page import Page, letters_and_digits, page_text
from ..values import Problem, Unreadable

if TYPE_CHECKING:
    from PIL import Image

_logger = logging.getLogger(__name__)


def engine() -> str | None:
    """Return the best engine that is installed. The environment variable AI_SKILLS_OCR allows only the one named."""
    allowed = os.environ.get("AI_SKILLS_OCR")
    if allowed in (None, "rapidocr") and find_spec("rapidocr") and find_spec("onnxruntime"):
        return "rapidocr"
    return "tesseract" if allowed in (None, "tesseract") and shutil.which("tesseract") else None


def recognise(grey: "Image.Image", deadline: float, is_upright: bool = False) -> Page:
    """Return the words of a page. The picture is sound by now, so a failure is the engine's and not the file's."""
    try:
        if engine() == "rapidocr":
            from . import rapid

            return rapid.read(grey, is_upright)
        from .tesseract import Tesseract

        return Tesseract(deadline).read(grey)
    except Unreadable:
        raise
    except Exception as error:
        _logger.exception("OCR failed")
        raise Unreadable(Problem("reader_failed")) from error


def witnessed(page: Page, witness: Page) -> Page:
    """Return a scanner's reading of a page, with doubts about each number that ours does not bear out."""
    seen = letters_and_digits(page_text(witness))
    numbers = {word.text for word in page.words if any(map(str.isdigit, word.text))}
    return page._replace(doubtful=frozenset(text for text in numbers if letters_and_digits(text) not in seen))


def confirmed(page: Page, witness: Page) -> Page:
    """Return our reading of a page, without doubts about the words that a scanner read alike."""
    return page._replace(doubtful=page.doubtful - {word.text for word in witness.words})
