"""The JupyterHub configuration in the manual. scripts/rehearse_hub.py tries it with a real hub."""

from pathlib import Path

from traitlets.config.loader import PyFileConfigLoader


def test_a_service_ends_idle_servers_and_may_do_no_more(sqlite_url):
    docs = Path(__file__).parents[2] / "docs"
    hub = PyFileConfigLoader("jupyterhub_config.py", str(docs)).load_config().JupyterHub
    [service], [role] = hub.services, hub.load_roles
    assert service["command"][1:] == ["-m", "jupyterhub_idle_culler", "--timeout=3600"]
    assert role["services"] == [service["name"]]
    assert [scope for scope in role["scopes"] if not scope.startswith(("list:", "read:"))] == [
        "delete:servers"
    ]
