"""How much one bill's files may ask of the server."""

from .values import Problem

MAX_FILES = 50
MAX_MEGABYTES = 25
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_PAGES = 200
# A smaller picture beside a document, or in a mail's text, is a logo and no photo of an invoice.
LOGO_BYTES = 30_000
MAX_WORDS = 250_000
# As decoded: a JPEG is decoded at a fraction of its size, so it may be larger. A phone's largest HEIC has 49.
MAX_MEGAPIXELS = 50
# Of one zip or mail, with all the containers inside it.
MAX_PACKED_FILES, MAX_UNPACKED_MEGABYTES, MAX_NESTING = 200, 250, 3
# Tags and attributes, each of which costs some hundred bytes of memory.
MAX_XML_NODES = 500_000
# Of one kind of element, such as an invoice's lines.
MAX_XML_REPEATS = 10_000
# A file may hold its invoice in two or three formats. More are different invoices.
MAX_EINVOICES = 3
# The text of all the files of one bill.
MAX_CHARACTERS = 4_000_000
# NAV allows 50, and no other format's users come near that.
MAX_NUMBER_CHARACTERS = 100
# For a file's text, or for the OCR of one page.
MAX_SECONDS = 40
TOO_SLOW = Problem("too_slow", {"limit": str(MAX_SECONDS)})
# What may be spent on a bill's files inside a transaction, and after how long slower work takes a break.
QUICK_SECONDS, SLICE_SECONDS = 5, 10
# The child process's address space. RapidOCR reserves 1.3 GB, and uses less than half of that.
MAX_WORKER_BYTES = 2**31
# A4 at 300 dpi
PAGE_PIXELS = 2480 * 3508
# These say nothing about the file, and may be gone on the next try.
TRANSIENT_PROBLEMS = ("too_slow", "reader_failed", "ocr_missing", "heic_missing", "file_missing")
