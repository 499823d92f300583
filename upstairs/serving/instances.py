"""The servers that this user has started, and the port for the next one.

Bookmarks and invitations name a port, so a second start must not move to another without need. A browser's
work follows it to any port, but not to another host, so a start there must say where the work is. Each port
that was used has a record in the data folder, which stays when its server ends.
"""

import contextlib
import json
import os
import socket
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil
from jupyter_server.serverapp import list_running_servers

from upstairs.engine import files
from upstairs.hosting import data_folder
from upstairs.i18n import _
from upstairs.serving import addresses
from upstairs.serving.addresses import CannotServe, needs_token


class Instance(NamedTuple):
    pid: int
    started_at: float
    port: int
    is_default: bool
    """Whether it has the usual port, or one that it chose because that was taken."""
    urls: list[str]
    """Its addresses, without the token, the likeliest first."""
    options: dict[str, str]
    """The options that differed from their defaults, by their names on the command line."""

    @property
    def host(self) -> str:
        return self.options.get("--host", "localhost")

    @property
    def has_token(self) -> bool:
        return needs_token(self.host)


def running_instance(port: int | None, options: dict[str, str], new_token: bool) -> Instance | None:
    """The running server to open instead of starting one, if there is any.

    Raises CannotServe if that server does not have the options that were asked for.
    """
    running = [one for one in _recorded() if _listens(one.pid, one.port)]
    if port:
        rivals = [one for one in running if one.port == port]
    else:  # A server with its own port and other options was meant to run beside this one.
        rivals = [one for one in running if one.is_default or one.options == options]
    if new_token and (in_the_way := [one for one in running if one.has_token or one in rivals]):
        message = _("Upstairs is already running at {address}. Stop it before you make a new token.")
        raise CannotServe(message.format(address=in_the_way[0].urls[0]))
    if not rivals:
        return None
    found = min(rivals, key=lambda one: (len(_unmet(options, one)), not one.is_default))
    if unmet := _unmet(options, found):
        message = _(
            "Upstairs is already running at {address}, but not with your {options}. Stop it with Ctrl-C in "
            "its terminal, and start it again. Or use --port to run a second one."
        )
        raise CannotServe(message.format(address=found.urls[0], options=", ".join(unmet)))
    if psutil.Process(found.pid).status() == psutil.STATUS_STOPPED:
        message = _("Upstairs is already running at {address}, but it is paused. Type “fg” in its terminal.")
        raise CannotServe(message.format(address=found.urls[0]))
    return found


def running_jupyterlab(folder: Path) -> tuple[str, str] | None:
    """The address and the token of a JupyterLab that has this folder open. Jupyter keeps its own records."""
    for one in list_running_servers():
        if Path(one["root_dir"]).resolve() == folder.resolve() and _listens(one["pid"], one["port"]):
            return one["url"], one["token"]
    return None


def begin_instance(
    host: str, port: int | None, options: dict[str, str]
) -> tuple[Instance, list[socket.socket], list[str]]:
    """Claim a port, and record it. Also gives the sentences that say where a browser's earlier work is."""
    earlier = [one for one in _recorded() if not _listens(one.pid, one.port)]
    choices = [port] if port else addresses.usual_ports([one.port for one in earlier if one.is_default][:1])
    sockets = addresses.claim(host, choices)
    if not sockets:
        message = _("Port {port} is in use by another program. Choose another port with --port.")
        raise CannotServe(message.format(port=choices[0]))
    claimed = sockets[0].getsockname()[1]
    urls = [f"http://{address}:{claimed}/" for address in addresses.reachable_at(host, sockets)]
    is_default = port in (None, addresses.DEFAULT_PORT)
    instance = Instance(os.getpid(), time.time(), claimed, is_default, urls, options)
    with contextlib.suppress(OSError):  # The app itself can do without a data folder.
        data_folder().mkdir(0o700, parents=True, exist_ok=True)
        _folder().mkdir(exist_ok=True)
        files.write_bytes(_folder() / f"{claimed}.json", json.dumps(instance._asdict()).encode())
    return instance, sockets, _where_work_is(instance, choices[0], earlier)


def _where_work_is(instance: Instance, wanted: int, earlier: Sequence[Instance]) -> list[str]:
    sentences = []
    if instance.port != wanted:
        message = _("Port {usual} is in use, so this is port {port}.")
        sentences.append(message.format(usual=wanted, port=instance.port))
    last = earlier[0] if earlier else instance
    if last.urls[0].rpartition(":")[0] != instance.urls[0].rpartition(":")[0]:
        message = _(
            "Last time, Upstairs was at {address}, and your browser shows the work that you did there only "
            "at that address. To move it, use “Export my work” there and “Import my work” here."
        )
        sentences.append(message.format(address=last.urls[0]))
    return sentences


def _unmet(options: dict[str, str], instance: Instance) -> list[str]:
    return [name for name, value in options.items() if instance.options.get(name) != value]


def _listens(pid: int, port: int) -> bool:
    """Whether this process listens on this port.

    Both are checked, because after a server has ended, other processes may get its id or its port.
    """
    try:
        connections = psutil.Process(pid).net_connections("tcp")
    except (psutil.Error, ValueError, OverflowError):
        return False
    return any(one.status == psutil.CONN_LISTEN and one.laddr[1:] == (port,) for one in connections)


def _folder() -> Path:
    return data_folder() / "servers"


def _recorded() -> list[Instance]:
    """The servers that have a record, the latest first."""
    try:
        found = [instance for file in _folder().glob("*.json") if (instance := _read(file))]
    except OSError:
        return []
    return sorted(found, key=lambda instance: -instance.started_at)


def _read(file: Path) -> Instance | None:
    """The server in a record, or None if the record is damaged."""
    try:
        instance = Instance(**json.loads(file.read_bytes()))
        texts = [instance.urls[0], *instance.urls, *instance.options.values()]
    except (OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None
    is_sound = (
        [type(value) for value in instance] == [int, float, int, bool, list, dict]
        and all(isinstance(text, str) for text in texts)
        and 0 < instance.port < 2**16
    )
    return instance if is_sound else None
