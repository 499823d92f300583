"""Run Upstairs from this checkout, with nothing installed but Python.

python start.py [arguments for upstairs]
python start.py test [arguments for pytest]
"""

# Any Python must get as far as the version check, so this file has no f-strings and no annotations.
# ruff: noqa: UP032, UP036
import sys

if sys.version_info < (3, 11):
    sys.exit(
        "Upstairs needs Python 3.11 or later, and this is {}. ".format(sys.version.split()[0])
        + "Get a newer one from https://www.python.org/downloads/"
    )

import hashlib
import importlib.util
import os
import signal
import subprocess
from pathlib import Path

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
STAMP = VENV / "upstairs-installed"
UNFINISHED = "unfinished"
# A browser test often waits, so there is one more worker than there are cores.
WORKERS = min((os.cpu_count() or 1) + 1, 4)
# A file or a notebook stays in one process. In their own order, the browser tests come in one stretch,
# so that they can share a browser, and the short notebooks come last, so that the workers end together.
IN_PARALLEL = ["--numprocesses={}".format(WORKERS), "--dist=loadscope", "--no-loadscope-reorder"]


def say(sentence):
    sys.stderr.write(sentence + "\n")


def succeeds(*command):
    return subprocess.call(command, stdout=sys.stderr, cwd=ROOT) == 0


def make_environment():
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        sys.exit("This Python lacks the venv module. On Debian or Ubuntu: sudo apt install python3-venv")
    say("Making a Python environment in {}".format(VENV))
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("The environment could not be made. The lines above give the cause.")


def install(for_tests):
    """Bring .venv up to date. The stamp says what was installed there, from where."""
    digest = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    found = STAMP.read_text() if STAMP.exists() else ""
    wanted = digest + ("[test]" if for_tests else "")
    # An install that was cut short may leave half a package, which pip would take for a whole one.
    if found == UNFINISHED or not PYTHON.exists():
        make_environment()
        found = ""
    if found.startswith(wanted):
        return
    STAMP.write_text(UNFINISHED)
    if subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL) != 0:
        succeeds(PYTHON, "-m", "ensurepip")
    say("Installing Upstairs{}. This can take a few minutes.".format(" and its tests" if for_tests else ""))
    target = ".[test]" if for_tests else "."
    if succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target):
        STAMP.write_text(wanted)
    else:
        STAMP.write_text(found)
        sys.exit("The install failed. pip gives the cause in the lines above.")


def hand_over(*command):
    """Become the command, so that signals reach it and its exit status is ours."""
    # Jupyter looks in JUPYTER_PATH first, so the kernel is this environment's whatever else is installed.
    for name, folder in (("PATH", PYTHON.parent), ("JUPYTER_PATH", VENV / "share" / "jupyter")):
        os.environ[name] = os.pathsep.join(filter(None, [str(folder), os.environ.get(name)]))
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows has no exec. Its console sends Ctrl-C to the command too, so we only wait.
    signal.signal(signal.SIGINT, lambda _number, _frame: None)
    sys.exit(subprocess.call(command))


def main(arguments):
    for_tests = arguments[:1] == ["test"]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        install(for_tests)
    except KeyboardInterrupt:
        say("Stopped. The install begins again next time.")
        sys.exit(130)
    except OSError as error:
        sys.exit("Upstairs could not be set up: {}".format(error))
    if for_tests:
        os.chdir(ROOT)
        hand_over(str(PYTHON), "-m", "pytest", *(arguments[1:] or IN_PARALLEL))
    else:
        hand_over(str(PYTHON), "-m", "upstairs", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
