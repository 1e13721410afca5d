"""Which of the files that were dropped together make one bill."""

from collections.abc import Sequence
from pathlib import PurePath

from .bundle import File, open_files
from .printed import printed_amounts, prints_number

_SUFFIXES = {".pdf", ".xml", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp"}


def may_be_a_bill(name: str, mimetype: str) -> bool:
    return PurePath(name).suffix.lower() in _SUFFIXES or mimetype == "application/pdf"


def bills_among(files: Sequence[File]) -> list[list[int]]:
    """The indexes of each bill's files. An XML joins the document that has its name, or prints its number and total."""
    xmls = [index for index, file in enumerate(files) if file.name.lower().endswith(".xml")]
    groups = {index: [index] for index in range(len(files)) if index not in xmls}
    texts: dict[int, str] = {}
    alone = []
    for xml in xmls:
        free = [index for index, group in groups.items() if len(group) == 1]
        twins = [index for index in free if _stem(files[index]) == _stem(files[xml])]
        if len(twins) != 1 and free:
            texts.update({index: open_files([files[index]]).text for index in free if index not in texts})
            twins = _printing(files[xml], {index: texts[index] for index in free})
        if len(twins) == 1:
            groups[twins[0]].append(xml)
        else:
            alone.append([xml])
    return sorted([*groups.values(), *alone])


def _printing(xml: File, texts: dict[int, str]) -> list[int]:
    invoices = [invoice for document in open_files([xml]).documents for invoice in document.invoices]
    if len(invoices) != 1 or not (number := invoices[0].number) or (total := invoices[0].total) is None:
        return []
    return [index for index, text in texts.items() if prints_number(text, number) and total in printed_amounts(text)]


def _stem(file: File) -> str:
    return PurePath(file.name).stem.casefold()
