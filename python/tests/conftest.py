import subprocess
import sysconfig
from pathlib import Path

import pytest

COMMAND = Path(sysconfig.get_path("scripts"), "evenhand")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def program():
    return COMMAND


@pytest.fixture(scope="session")
def command():
    """Runs the command that the wheel installs, and gives what it prints."""

    def run(*words, code=0):
        done = subprocess.run([COMMAND, *words], capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == code, done.stderr
        return done.stdout

    return run
