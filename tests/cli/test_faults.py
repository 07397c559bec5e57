"""Signals, terminals, and files that cannot be written."""

import json
import os
import pty
import re
import resource
import select
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest

ENDLESS = "run boids --seed 1 --agents 50 --steps 1e12"
PATIENCE = 60  # seconds


@contextmanager
def started(argv, **options):
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_rows():
    deadline = time.monotonic() + PATIENCE
    while not any(path.stat().st_size for path in Path().glob(".*.part")):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_valid_files(drove, stop):
    outputs = "--out t.csv --out p.svg --out s.yaml --metrics m.csv --final f.csv --every 7 --json"
    with started(drove.argv(f"{ENDLESS} {outputs}"), stderr=subprocess.PIPE) as process:
        wait_for_rows()
        process.send_signal(stop)
        out, err = process.communicate(timeout=PATIENCE)
    result = json.loads(out)
    assert process.returncode == 1
    assert f"interrupted at step {result['steps']} " in err
    results = ["t.csv", "p.svg", "m.csv", "f.csv"]
    assert set(files()) == {"s.yaml", *results, *(f"{name}.scenario.yaml" for name in results)}
    assert [int(row["step"]) for row in drove.rows("m.csv")] == [*range(0, result["steps"], 7), result["steps"]]
    assert drove.rows("t.csv")[-50:] == drove.rows("f.csv")
    assert ElementTree.parse("p.svg").getroot().tag.endswith("svg")
    assert drove.result("run s.yaml")["hash"] == result["hash"]


def test_a_killed_run_leaves_the_old_file(drove):
    Path("t.csv").write_text("old")
    with started(drove.argv(ENDLESS, "--out", "t.csv")):
        wait_for_rows()
    assert Path("t.csv").read_text() == "old"


def test_a_terminal_gets_a_progress_bar_that_is_cleared(drove):
    terminal, device = pty.openpty()
    seen = b""

    def read_until(pattern):
        nonlocal seen
        while not re.search(pattern, seen):
            assert select.select([terminal], [], [], PATIENCE)[0], seen
            seen += os.read(terminal, 4096)

    with started(drove.argv(ENDLESS), stderr=device) as process:
        read_until(rb"\r\[\.+\] +0% +\d+ \w+.* left +step \d+")
        process.send_signal(signal.SIGINT)
        read_until(rb"\r\x1b\[Kdrove: interrupted")
        assert process.wait(PATIENCE) == 1
    os.close(terminal)
    os.close(device)


@pytest.mark.parametrize(
    "options",
    ["--final a.csv", "--out ./a.csv", "--metrics link.csv", "--out s.yaml", "--out b.csv --final ./b.csv"],
)
def test_an_output_may_not_be_an_input_or_another_output(drove, options):
    Path("a.csv").write_text("x\n1\n")
    Path("link.csv").symlink_to("a.csv")
    Path("s.yaml").write_text("{model: boids, init: a.csv}")
    before = files()
    assert re.search("also an input|share a file", drove.refusal(f"run s.yaml {options}"))
    assert files() == before


def test_replacing_a_file_keeps_its_links_and_mode(drove):
    Path("a.csv").touch(0o600)
    Path("link.csv").symlink_to("a.csv")
    drove("run boids --steps 0 --final link.csv")
    assert len(drove.rows("a.csv")) == 400
    assert Path("a.csv").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--steps 1e12 --out /dev/full", "/dev/full: cannot write: No space left"),
        ("--steps 1 --events /dev/full", "/dev/full: cannot write: No space left"),
        ("--steps 1e12 --out none/p.svg", "none/p.svg: cannot write: No such file"),
    ],
)
def test_a_failed_write_leaves_every_old_file(drove, options, message):
    Path("f.csv").write_text("old")
    assert message in drove(f"run boids --final f.csv {options}", status=1).stderr
    assert files() == {"f.csv": "old"}


def test_a_file_that_outgrows_its_limit_leaves_the_old_one(drove):
    Path("t.csv").write_text("old")
    limit = (resource.RLIMIT_FSIZE, (10000, 10000))
    done = drove(ENDLESS, "--out", "t.csv", status=1, preexec_fn=lambda: resource.setrlimit(*limit))
    assert "t.csv: cannot write" in done.stderr
    assert files() == {"t.csv": "old"}


@pytest.mark.parametrize("command", ["run zoo --json", "models", f"{ENDLESS} --final f.csv --out -"])
def test_a_closed_pipe_is_a_failure(drove, command):
    reader, writer = os.pipe()
    os.close(reader)
    done = drove(command, status=1, stdout=writer)
    os.close(writer)
    assert "Broken pipe" in done.stderr
    assert files() == {}
