"""A PostgreSQL server of one's own, for the tests, the benchmark and the rehearsal of a hub."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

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

    def url(self, name):
        return f"postgresql://upstairs@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """Gives its URL."""
        name = f"rooms{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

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
