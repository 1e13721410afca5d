from . import dry_run
from . import first_coding
