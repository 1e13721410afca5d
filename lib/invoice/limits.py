"""How much one bill's files may ask of the server."""

from .values import Problem

MAX_FILES = 50
MAX_MEGABYTES = 25
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_PAGES = 200
MAX_WORDS = 250_000
# As decoded: a JPEG is decoded at a fraction of its size, so it may be larger.
MAX_MEGAPIXELS = 40
# Tags and attributes, each of which costs some hundred bytes of memory.
MAX_XML_NODES = 500_000
# Of one kind of element, such as an invoice's lines.
MAX_XML_REPEATS = 10_000
# A file may hold its invoice in two or three formats. More are different invoices.
MAX_EINVOICES = 3
# The text of all the files of one bill.
MAX_CHARACTERS = 4_000_000
# For all the files of one bill, well under Odoo's limit for a cron job.
MAX_SECONDS = 40
# What may be spent on them inside a transaction.
QUICK_SECONDS = 5
TOO_SLOW = Problem("too_slow", {"limit": str(MAX_SECONDS)})
# Of address space, for the child process. RapidOCR reserves 1.3 GB, and uses less than half of that.
MAX_WORKER_BYTES, MAX_OCR_BYTES = 2**30, 2**31
# A4 at 300 dpi
PAGE_PIXELS = 2480 * 3508
