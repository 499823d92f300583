"""What a kernel can tell about the server that has started it."""

import ipaddress
import json
import os
from pathlib import Path
from urllib.parse import SplitResult, quote, urlsplit

SERVER_VARIABLE = "UPSTAIRS_SERVER"
"""Our server sets this to "open" or "token" in its kernels' environment. Jupyter's servers have a token."""
ADDRESS_VARIABLE = "UPSTAIRS_SERVER_ADDRESS"
"""Our server sets this to the address that it prints first, with its token if it has one."""
VISITOR_VARIABLE = "UPSTAIRS_VISITOR"
"""Our server sets this, in a page's kernel, to a hash of the visitor's cookie."""
DATABASE_VARIABLE = "UPSTAIRS_DATABASE"
DATA_VARIABLE = "UPSTAIRS_DATA_FOLDER"


def under_voila() -> bool:
    """Whether this kernel serves a visitor. Voila sets these in fresh and in preheated kernels."""
    return "VOILA_KERNEL_ID" in os.environ or "VOILA_PREHEAT" in os.environ


def under_other_voila() -> bool:
    """Whether this kernel runs under a Voila that our server did not start, such as Binder's."""
    return under_voila() and not is_own()


def is_own() -> bool:
    return SERVER_VARIABLE in os.environ


def own_address() -> SplitResult:
    return urlsplit(os.environ.get(ADDRESS_VARIABLE, ""))


def needs_login() -> bool:
    return os.environ.get(SERVER_VARIABLE) != "open"


def on_binder() -> bool:
    return "BINDER_LAUNCH_HOST" in os.environ


def is_local(host: str) -> bool:
    """Whether only this computer can reach a host."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def hub_user() -> str:
    """The JupyterHub user whose server this is, or "".

    Binder is a JupyterHub too, but its names do not count, because it makes up a new one for each launch.
    """
    return "" if on_binder() else os.environ.get("JUPYTERHUB_USER", "")


def hub_paths() -> tuple[str, str] | None:
    """On a JupyterHub, the path prefix of this user's server and the one that sends any user to their own."""
    if on_binder() or not (own := os.environ.get("JUPYTERHUB_SERVICE_PREFIX")):
        return None
    return own, os.environ.get("JUPYTERHUB_BASE_URL", "/") + "hub/user-redirect/"


def shields_database() -> bool:
    """Whether visitors can run no code, and so can read of the database only what pages show them."""
    return is_own() and not on_binder() and "JUPYTERHUB_USER" not in os.environ


def copy_owner() -> str:
    """Whose work this kernel keeps a copy of in the data folder, or "" if it must keep none.

    Binder's disk ends with the launch. Another Voila cannot tell its visitors apart, except on a hub, where
    each user has a Jupyter server of their own.
    """
    if is_own():
        visitor = os.environ.get(VISITOR_VARIABLE)
        return f"visitor {visitor} {hub_user()}" if visitor else ""
    if on_binder() or (under_voila() and not (hub_user() and _jupyter_record().exists())):
        return ""
    return f"user {hub_user()}"


def jupyter_token() -> str:
    """The token of the Jupyter server that started this kernel, or "" if it has none."""
    try:
        return str(json.loads(_jupyter_record().read_bytes())["token"])
    except (OSError, ValueError, KeyError):
        return ""


def _jupyter_record() -> Path:
    """The file that exists if a Jupyter server has started this kernel."""
    from jupyter_core.paths import jupyter_runtime_dir

    return Path(jupyter_runtime_dir(), f"jpserver-{os.getppid()}.json")


def data_folder() -> Path:
    import platformdirs

    return Path(os.environ.get(DATA_VARIABLE) or platformdirs.user_data_dir("upstairs", appauthor=False))


def database_url() -> str:
    return os.environ.get(DATABASE_VARIABLE) or f"sqlite:///{quote(str(data_folder() / 'rooms.sqlite'))}"
