"""The core, and the features that plug into it."""

from . import core
from . import features
