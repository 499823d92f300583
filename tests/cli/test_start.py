"""What start.py says when the install fails."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CAUSE = "ERROR: Could not install packages due to an OSError: [WinError 206] The filename is too long"


@pytest.mark.skipif(os.name != "posix", reason="A shell script stands in for pip.")
def test_a_failed_install_ends_with_pips_own_cause(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "start.py", tmp_path)
    (tmp_path / "pyproject.toml").touch()
    python = tmp_path / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\n[ "$3" != install ] || {{ echo "{CAUSE}" >&2; exit 1; }}\n')
    python.chmod(0o755)
    done = subprocess.run(
        [sys.executable, tmp_path / "start.py"], capture_output=True, text=True, check=False
    )
    assert done.returncode == 1
    assert done.stderr.endswith(f"{CAUSE}\nThe install failed. pip gives the cause in the lines above.\n")
