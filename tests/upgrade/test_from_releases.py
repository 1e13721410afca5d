"""What users stored with a release opens whole, and their work goes on."""

import re
from pathlib import Path

from ...scripts.devtool.instance import made_by_release

HERE = Path(__file__).parent


def test_a_database_of_1_0_upgrades_whole():
    with made_by_release("f2962b9", HERE / "stored_with_1_0.py") as instance:
        log = instance.run("--update=ai_skills", "--stop-after-init")
        assert not re.search(" (WARNING|ERROR) ", log), log
        assert "All is there." in instance.run_script(HERE / "opened_after_1_0.py")
