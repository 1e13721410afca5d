"""Which of the files that were dropped together make one bill."""

from collections.abc import Callable, Sequence
from pathlib import PurePath

from .bundle import CONTAINER_SUFFIXES, PAGE_SUFFIXES, XML_SUFFIXES, Bundle
from .printed import printed_amounts, prints_number


def may_be_a_bill(name: str, mimetype: str) -> bool:
    return name.lower().endswith((*PAGE_SUFFIXES, *XML_SUFFIXES, *CONTAINER_SUFFIXES)) or mimetype == "application/pdf"


def bills_among(names: Sequence[str], opened: Callable[[int], Bundle]) -> list[list[int]]:
    """Return the indexes of each bill's files. `opened` opens the file at an index, where the names don't tell.

    An XML joins the document that has its name, or prints its number and total.
    """
    xmls = [index for index, name in enumerate(names) if name.lower().endswith(XML_SUFFIXES)]
    groups = {index: [index] for index in range(len(names)) if index not in xmls}
    stems = [PurePath(name).stem.casefold() for name in names]
    alone = []
    for xml in xmls:
        free = [index for index, group in groups.items() if len(group) == 1]
        twins = [index for index in free if stems[index] == stems[xml]]
        if len(twins) != 1 and free:
            twins = _printing(opened(xml), free, opened)
        if len(twins) == 1:
            groups[twins[0]].append(xml)
        else:
            alone.append([xml])
    return sorted([*groups.values(), *alone])


def _printing(xml: Bundle, indexes: list[int], opened: Callable[[int], Bundle]) -> list[int]:
    invoices = [invoice for document in xml.documents for invoice in document.invoices]
    if len(invoices) != 1 or not (number := invoices[0].number) or (total := invoices[0].total) is None:
        return []
    texts = ((index, opened(index).text) for index in indexes)
    return [index for index, text in texts if prints_number(text, number) and total in printed_amounts(text)]
