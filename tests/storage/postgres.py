"""A PostgreSQL server of one's own, for the tests, the benchmark and the rehearsal of a hub."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import psycopg

from tests.browser.harness import wait_for
from upstairs.serving.addresses import spare_port


def find_programs():
    """The folder that has initdb. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).parent


class Postgres:
    def __init__(self, durable=False):
        """A durable one waits for the disk, as a real one does."""
        self._settings = () if durable else ("-F",)
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="upstairs-postgres-")), spare_port()
        self._numbers = itertools.count()
        self._how = {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:  # It refuses to run as root.
            self._how["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        options = ("--username=upstairs", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        subprocess.run([find_programs() / "initdb", *options, "data"], check=True, **self._how)
        self.start()

    def start(self):
        options = ("-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", *self._settings)
        self._process = subprocess.Popen([find_programs() / "postgres", *options], **self._how)
        wait_for(self._answers, "PostgreSQL")

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def paused(self):
        """The server stands still, as on a machine that swaps or sleeps."""
        server = psutil.Process(self._process.pid)
        server.suspend()
        children = server.children()
        try:
            for child in children:
                child.suspend()
            yield
        finally:
            for process in (*children, server):  # The server comes last, since it clears ended children away.
                process.resume()

    def url(self, name):
        return f"postgresql://upstairs@127.0.0.1:{self.port}/{name}"

    def new_database(self, encoding="UTF8"):
        """Gives its URL."""
        name = f"rooms{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING {encoding}")
        return self.url(name)

    def new_schema(self):
        """Gives a URL that leads into it. It is as empty as a new database, and far quicker to make."""
        name = f"rooms{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{self.url('postgres')}?options=-csearch_path%3D{name}"

    def _answers(self):
        assert self._process.poll() is None, "PostgreSQL has ended."
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.stop()
        shutil.rmtree(self.folder)
