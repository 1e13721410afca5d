"""Encrypts stored secrets with keys that the database does not hold."""

import base64
import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken

# What every stored value begins with.
PREFIX = "sealed\n"
ROUNDS = 200_000


def encrypted(text: str, key: str) -> str:
    return PREFIX + _cipher(key).encrypt(text.encode()).decode()


def decrypted(stored: str, keys: list[str]) -> str | None:
    """None if none of the keys fits."""
    for key in keys:
        with suppress(InvalidToken):
            return _cipher(key).decrypt(stored.removeprefix(PREFIX).encode()).decode()
    return None


def keys_in(folder: Path) -> list[str]:
    return [file.read_text().strip() for file in sorted(folder.glob("*.key"))]


def generate_key(folder: Path) -> str:
    """Adds a key to the folder, under a name of its own.

    No key ever replaces another. So two workers that begin at the same moment need no lock: each adds one, and both
    keys decrypt. A lost key can be put back beside a newer one for the same reason.
    """
    folder.mkdir(parents=True, exist_ok=True)
    key = secrets.token_urlsafe(32)
    with tempfile.NamedTemporaryFile("w", dir=folder, prefix="", delete=False) as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).rename(folder / f"{secrets.token_hex(8)}.key")
    return key


@cache
def _cipher(key: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(hashlib.pbkdf2_hmac("sha256", key.encode(), b"ai_skills", ROUNDS)))
