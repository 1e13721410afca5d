from . import ai_closure
from . import ai_listed_action
from . import ir_default
from . import read_tools
from . import write_tools
