"""Upstairs on a JupyterHub, for people with a login on this machine. serving.md says how to start it."""

import os
import sys

from upstairs.resources import NOTEBOOKS

c = get_config()  # noqa: F821 (JupyterHub provides it)

# Only this machine can reach the hub. Passwords cross it, so put a proxy with HTTPS in front.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Whoever is in this group can run any code as their own user, and can read and change all rooms.
c.PAMAuthenticator.allowed_groups = {"upstairs"}

c.Spawner.notebook_dir = str(NOTEBOOKS)
c.Spawner.default_url = "/voila/render/home.ipynb"
c.Spawner.cmd = [sys.executable, "-m", "jupyterhub.singleuser"]
# Over TCP, a new kernel can lose a race for its ports to another user's.
c.Spawner.args = ["--KernelManager.transport=ipc"]
# Each user has a server of their own, so they meet in this database.
c.Spawner.environment = {"UPSTAIRS_DATABASE": os.environ["UPSTAIRS_DATABASE"]}

# A user's server and its kernels take memory until they end, so end those that have been idle for an hour.
# Nothing is lost: the next visit starts the server again.
c.JupyterHub.services = [
    {"name": "idle-culler", "command": [sys.executable, "-m", "jupyterhub_idle_culler", "--timeout=3600"]}
]
c.JupyterHub.load_roles = [
    {
        "name": "idle-culler",
        "services": ["idle-culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
]
