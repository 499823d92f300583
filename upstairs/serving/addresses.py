"""Choosing a port, and the addresses at which other devices find this computer."""

import errno
import ipaddress
import socket

import psutil
from tornado.netutil import bind_sockets

from upstairs.i18n import _

DEFAULT_PORT = 8866
_PORTS_TO_TRY = 20


class CannotServe(Exception):
    """The message says why, and what to try."""


def is_local(host: str) -> bool:
    """Whether only this computer can reach a host."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def claim(host: str, port: int | None) -> list[socket.socket]:
    """Listening sockets on the port or, if none is asked for, on the first free one from the default up."""
    for candidate in [port] if port else range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY):
        try:
            return bind_sockets(candidate, host) or _refuse_host(host)
        except (socket.gaierror, UnicodeError):
            _refuse_host(host)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                _refuse_host(host)
            if error.errno != errno.EADDRINUSE:
                message = _("Port {port} cannot be used: {cause}. Choose another with --port.")
                raise CannotServe(message.format(port=candidate, cause=error.strerror)) from None
    message = _("Port {port} is in use. Is Upstairs running already? Choose another port with --port.")
    raise CannotServe(message.format(port=port or DEFAULT_PORT))


def _refuse_host(host: str) -> list[socket.socket]:
    message = _("{host} is not an address of this computer. To serve other devices, use --host 0.0.0.0.")
    raise CannotServe(message.format(host=host)) from None


def reachable_at(host: str) -> list[str]:
    """What to type in place of a host that means "every address", the likeliest first."""
    if host not in ("", "0.0.0.0", "::"):
        return [f"[{host}]" if ":" in host else host]
    found = [
        ipaddress.ip_address(entry.address)
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    # Wi-Fi networks mostly use 192.168, while 172 is mostly a container's bridge.
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), a.startswith("172."))) or ["localhost"]
