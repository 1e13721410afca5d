from . import core
from . import features
