"""How a script of a package, and the files around it, lie in the sandbox."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from ..runners.sandbox.job import INPUT_FOLDER, LANGUAGES

LANGUAGE_OF = {PurePosixPath(name).suffix: language for language, (name, _command) in LANGUAGES.items()}


def language_of(path: str) -> str | None:
    return LANGUAGE_OF.get(PurePosixPath(path).suffix.lower())


def input_path(path: str) -> str:
    """Where a file of the package lies within the input folder."""
    return f"skill/{path}"


def laid_out(
    path: str, arguments: Sequence[str], own: Mapping[str, bytes], attached: Mapping[str, bytes]
) -> dict[str, Any]:
    """A job's options. An argument that is an own file's path, or an attached one's name, becomes its full path."""
    inputs = {name: input_path(name) for name in own} | {PurePosixPath(file).name: file for file in attached}
    return {
        "files": {**{input_path(name): data for name, data in own.items()}, **attached},
        "script_path": input_path(path),
        "arguments": [f"{INPUT_FOLDER}/{inputs[text]}" if text in inputs else text for text in arguments],
    }
