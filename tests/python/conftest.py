"""`tools/test python` puts the built package on PYTHONPATH, and the separately built program in DROVE."""

import json
import os
import subprocess

import pytest


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def cli():
    def run(*words):
        command = [os.environ["DROVE"], *map(str, words)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    return run


@pytest.fixture
def cli_run(cli):
    return lambda *words: json.loads(cli("run", *words, "--json"))
