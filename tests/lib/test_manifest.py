import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_every_data_file_is_loaded():
    folders = [ROOT / name for name in ("data", "security", "views", "wizards")]
    files = {
        str(path.relative_to(ROOT))
        for folder in folders
        for path in folder.rglob("*")
        if path.suffix in (".xml", ".csv")
    }
    assert files == set(ast.literal_eval((ROOT / "__manifest__.py").read_text())["data"])
