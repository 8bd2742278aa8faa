import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    """The command that was installed with the package."""
    return Path(sys.executable).with_name("penney")


@pytest.fixture
def command(program):
    def printed(arguments, format="json"):
        ran = subprocess.run(
            [program, *arguments.split(), "--format", format], capture_output=True, text=True, check=False
        )
        assert ran.returncode < 2, ran.stderr
        return json.loads(ran.stdout) if format == "json" else ran.stdout

    return printed
