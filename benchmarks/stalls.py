"""Count the connections and page loads that stall, on a server like Binder's on this computer.

Run it from the repository's root, with the test and rehearsal extras: ``python -m benchmarks.stalls``.
"""

import contextlib
import json
import sys
from collections.abc import Iterator
from urllib.request import Request, urlopen

import click
from jupyter_client.session import Session
from playwright.sync_api import TimeoutError as PageTimeout
from playwright.sync_api import sync_playwright
from websocket import WebSocketTimeoutException, create_connection

from scripts.binder_imitation import Launch, built, launched
from scripts.rehearsal import UV, run
from tests.browser import harness

CONNECTIONS_PER_KERNEL = 100
SECONDS_OF_SILENCE = 10
PAGES = ("home", "play", "start", "build", "02-stairs")


@contextlib.contextmanager
def new_kernel(launch: Launch) -> Iterator[str]:
    """The address of its websocket."""
    kernels, query = f"{launch.base}api/kernels", f"?token={launch.token}"
    with urlopen(Request(kernels + query, method="POST")) as answer:
        kernel = f"{kernels}/{json.load(answer)['id']}"
    yield f"{kernel.replace('http', 'ws', 1)}/channels{query}"
    urlopen(Request(kernel + query, method="DELETE")).close()


def connection_stalls(address: str) -> bool:
    """Connect, send one request on the shell channel at once, as a page does, and wait for its reply."""
    session = Session()
    request = session.msg("kernel_info_request") | {"channel": "shell"}
    with contextlib.closing(create_connection(f"{address}&session_id={session.session}", 60)) as socket:
        socket.settimeout(SECONDS_OF_SILENCE)
        socket.send(json.dumps(request, default=str))
        try:
            while True:
                message = json.loads(socket.recv())
                if message["channel"] == "shell" and message["parent_header"]["msg_id"] == request["msg_id"]:
                    return False
        except WebSocketTimeoutException:
            return True


def stalled_connections(launch: Launch, count: int) -> int:
    stalled = 0
    for done in range(0, count, CONNECTIONS_PER_KERNEL):
        with new_kernel(launch) as address:
            stalled += sum(connection_stalls(address) for _ in range(done, count)[:CONNECTIONS_PER_KERNEL])
    return stalled


def stalled_loads(launch: Launch, count: int) -> int:
    stalled = 0
    with sync_playwright() as playwright:
        visitor = harness.Visitor(harness.launch(playwright))
        for number in range(count):
            try:
                visitor.open(f"{launch.pages}/{PAGES[number % len(PAGES)]}.ipynb?token={launch.token}")
            except PageTimeout:
                stalled += 1
    return stalled


@click.command(help=__doc__)
@click.option("--connections", default=3000, show_default=True)
@click.option("--loads", default=50, show_default=True)
@click.option("--ipykernel", metavar="VERSION", help="Put this version in afterwards, for a baseline.")
def main(connections: int, loads: int, ipykernel: str | None) -> None:
    with built() as image:
        if ipykernel:
            run(*UV, "pip", "install", "--python", image.python, f"ipykernel=={ipykernel}")
        print(f"With ipykernel {image.versions()['ipykernel']}:")
        with launched(image) as launch:
            silent = stalled_connections(launch, connections)
            print(f"{silent} of {connections} connections stalled.", flush=True)
            unfinished = stalled_loads(launch, loads)
            print(f"{unfinished} of {loads} page loads stalled.")
    sys.exit(bool(silent or unfinished))


if __name__ == "__main__":
    main()
