"""The token for other devices. It is kept from one start to the next, so that their links and logins last."""

import hashlib
import os
import re
import secrets
import tempfile
from pathlib import Path

from upstairs.hosting import data_folder
from upstairs.i18n import _
from upstairs.serving.addresses import CannotServe


def needs_token(host: str) -> bool:
    """Only localhost goes without, by name or by address. Other loopback addresses may be forwarded to."""
    return host.lower() not in ("localhost", "127.0.0.1", "::1")


def kept_token(renew: bool = False) -> str:
    """One that is damaged, or that other users could read, is replaced too."""
    file = data_folder() / "token"
    try:
        if not renew and (token := _read(file)):
            return token
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as fresh:  # Its mode is 600.
            fresh.write(token := secrets.token_hex(12))
        Path(fresh.name).replace(file)
    except OSError as error:
        message = _(
            "The token cannot be kept in {folder}: {cause}. Name another folder in UPSTAIRS_DATA_FOLDER."
        )
        raise CannotServe(message.format(folder=file.parent, cause=error.strerror)) from None
    return token


def cookie_secret(token: str) -> bytes:
    """Logins last as long as the token does, and end with it."""
    return hashlib.sha256(f"cookies {token}".encode()).digest() if token else secrets.token_bytes(32)


def _read(file: Path) -> str | None:
    if not file.exists() or (os.name == "posix" and file.stat().st_mode & 0o077):
        return None
    found = re.fullmatch(rb"\s*([0-9a-f]{24})\s*", file.read_bytes())
    return found and found[1].decode()
