"""How devices reach the server: its port, this computer's addresses, and the token."""

import contextlib
import errno
import hashlib
import ipaddress
import itertools
import os
import re
import secrets
import socket
import tempfile
from collections.abc import Sequence
from pathlib import Path

import psutil
from tornado.netutil import bind_sockets

from upstairs.hosting import data_folder
from upstairs.i18n import _

DEFAULT_PORT = 8866
_PORTS_TO_TRY = 20
_NEVER_PICKED = range(10_000, 32_768)
_spare_ports = itertools.islice(itertools.cycle(_NEVER_PICKED), secrets.randbelow(len(_NEVER_PICKED)), None)


class CannotServe(Exception):
    """The server cannot start. The message says why, and what to try."""


def usual_ports(used_before: Sequence[int]) -> list[int]:
    """The ports to try if the user names none.

    The default comes first, then ports that were used before, which bookmarks may name, and then the
    ports after the default.
    """
    return [DEFAULT_PORT, *used_before, *range(DEFAULT_PORT + 1, DEFAULT_PORT + _PORTS_TO_TRY)]


def claim(host: str, ports: Sequence[int]) -> list[socket.socket]:
    """Listening sockets on the first of the ports that is free, or none if all are in use."""
    # To most programs "::" means IPv4 as well, but to Tornado it means IPv6 alone.
    address = None if host == "::" else host
    for candidate in ports:
        try:
            return bind_sockets(candidate, address) or _refuse_host(host)
        except (socket.gaierror, UnicodeError):
            _refuse_host(host)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                _refuse_host(host)
            if error.errno != errno.EADDRINUSE:
                message = _("Port {port} cannot be used: {cause}. Choose another with --port.")
                raise CannotServe(message.format(port=candidate, cause=error.strerror)) from None
    return []


def _refuse_host(host: str) -> list[socket.socket]:
    message = _("{host} is not an address of this computer. To serve other devices, use --host 0.0.0.0.")
    raise CannotServe(message.format(host=host)) from None


def reachable_at(host: str, sockets: list[socket.socket]) -> list[str]:
    """The addresses at which a browser can reach these sockets, the likeliest first."""
    families = {one.family for one in sockets if ipaddress.ip_address(one.getsockname()[0]).is_unspecified}
    found = _own_addresses(families) if families else [host]
    return [f"[{address}]" if ":" in address else address for address in found]


def _own_addresses(families: set[socket.AddressFamily]) -> list[str]:
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family in families and name not in down
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    # Wi-Fi networks mostly use 192.168, while 172 is mostly a container's bridge.
    usable.sort(key=lambda address: (":" in address, address[:8] != "192.168.", address[:4] == "172."))
    return usable or ["localhost" if socket.AF_INET in families else "::1"]


def spare_port() -> int:
    """A free port for a program that is about to start.

    If the system picked the port, it could give it to another program before ours starts. So this takes one
    from a range that no system picks from.
    """
    for port in itertools.islice(_spare_ports, len(_NEVER_PICKED)):
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))


def needs_token(host: str) -> bool:
    """Only localhost needs no token.

    Other loopback addresses do, since outside traffic may be forwarded to them.
    """
    return host.lower() not in ("localhost", "127.0.0.1", "::1")


def kept_token(renew: bool = False) -> str:
    """The token, which is kept between starts so that links and logins stay valid.

    A new one is made on `renew`, and if the file is damaged or other users could read it.
    """
    file = data_folder() / "token"
    try:
        if not renew and (token := _read_token(file)):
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


def _read_token(file: Path) -> str | None:
    if not file.exists() or (os.name == "posix" and file.stat().st_mode & 0o077):
        return None
    found = re.fullmatch(rb"\s*([0-9a-f]{24})\s*", file.read_bytes())
    return found and found[1].decode()
