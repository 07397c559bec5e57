"""Checkpoints and `drove resume`: a run that was stopped ends with the files of one that was not."""

import gzip
import json
import random
import re
import resource
import shutil
import signal
import struct
import subprocess
import time
import zlib
from pathlib import Path

import pytest
from conftest import ROOT
from test_faults import PATIENCE, started

SCENARIO = """
model: zoo
seed: 4
agents: 30
parameters: {width: 300, height: 200}
timeline:
  - {step: 0, add: 1}
  - {step: 3, every: 9, until: 3000, add: 2}
  - {step: 20, set: {sight: 60}}
  - {step: 33, remove: [1, 2]}
"""
FILES = "--out t.csv --out z.csv.gz --out t.npy --out t.xyz --metrics m.csv --metrics m.svg --events e.csv"
ALL = f"{FILES} --final f.csv --out p.svg --every 7"
ENDLESS = "run boids --seed 1 --agents 20 --steps 1e12 --checkpoint c"


def contents(folder="."):
    """Every file but the checkpoint, hidden ones included."""
    return {
        path.name: gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        for path in Path(folder).iterdir()
        if path.is_file() and path.name not in ("c", "s.yaml")
    }


def unbroken(drove, options):
    """The hash and the files of the scenario, run in one go."""
    Path("whole").mkdir()
    return json.loads(drove(f"run ../s.yaml {options} --json", cwd="whole").stdout)["hash"], contents("whole")


def saved_step():
    data = Path("c").read_bytes() if Path("c").exists() else None
    return struct.unpack_from("<Q", data, data.index(b"step\0u") + 14)[0] if data else -1


def wait_for_step(step, process):
    deadline = time.monotonic() + PATIENCE
    while saved_step() < step:
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.002)


def edit_checkpoint(old, new):
    data = Path("c").read_bytes()[:-4]
    assert old in data
    data = data.replace(old, new, 1)
    Path("c").write_bytes(data + struct.pack("<I", zlib.crc32(data)))


@pytest.fixture(autouse=True)
def _scenario(drove):
    assert drove
    Path("s.yaml").write_text(SCENARIO)


@pytest.mark.parametrize("first", [0, 3, 14, 20, 25])
def test_a_run_in_three_legs_has_the_files_of_one(drove, first):
    drove(f"run s.yaml --steps {first} {ALL} --checkpoint c")
    drove("resume c --steps 10 --checkpoint c --kernel scalar")
    result = drove.result(f"resume c --steps {50 - first} --out ./t.csv --threads 1")
    assert (result["hash"], contents()) == unbroken(drove, f"--steps 60 {ALL}")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_the_run(drove, stop):
    command = drove.argv(f"run s.yaml --steps 1e12 {ALL} --checkpoint c --checkpoint-every 10 --json")
    with started(command, stderr=subprocess.PIPE) as process:
        wait_for_step(10, process)
        process.send_signal(stop)
        out, err = process.communicate(timeout=PATIENCE)
    assert process.returncode == 1
    assert "go on with: drove resume c" in err
    assert saved_step() == json.loads(out)["steps"]
    result = drove.result("resume c --steps 9")
    assert (result["hash"], contents()) == unbroken(drove, f"--steps {result['steps']} {ALL}")


def test_a_hundred_kills_lose_and_double_nothing(drove):
    Path("t.csv").write_text("old")
    draw = random.Random(1)
    command = f"run s.yaml --steps 1e12 {ALL} --checkpoint c --checkpoint-every 1"
    for kill in range(100):
        with started(drove.argv("resume c" if kill else command)) as process:
            if kill % 2 == 0:  # the others die as they start, or while they take up the files
                wait_for_step(saved_step() + 1, process)
            time.sleep(draw.uniform(0, 0.03))
            assert process.poll() is None
    assert Path("t.csv").read_text() == "old"
    result = drove.result("resume c --steps 5")
    named = {name: data for name, data in contents().items() if not name.endswith(".part")}
    assert (result["hash"], named) == unbroken(drove, f"--steps {result['steps']} {ALL}")


def test_a_full_disk_leaves_a_run_that_goes_on_to_its_end(drove):
    Path("t.csv").write_text("old")
    limit = (resource.RLIMIT_FSIZE, (60000, 60000))
    command = f"run s.yaml --steps 300 {ALL} --checkpoint c --checkpoint-every 10"
    assert "cannot write" in drove(command, status=1, preexec_fn=lambda: resource.setrlimit(*limit)).stderr
    assert Path("t.csv").read_text() == "old"
    result = drove.result("resume c")
    assert saved_step() == 300
    wanted = unbroken(drove, f"--steps 300 {ALL}")
    assert (result["hash"], contents()) == wanted
    assert "planned end" in drove("resume c").stderr
    assert contents() == wanted[1]


def test_resuming_a_finished_run_changes_nothing(drove):
    drove("run s.yaml --steps 20 --trails 9 --out p.svg --checkpoint c")
    before = contents()
    assert "planned end" in drove("resume c").stderr
    assert contents() == before


def test_a_table_keeps_its_columns_when_the_worlds_change(drove):
    Path("s.yaml").write_text("{model: boids-3d, seed: 1, agents: 1, timeline: [{step: 2, set: {damping.weight: 0}}]}")
    drove("run s.yaml --steps 3 --out t.csv --out t.xyz --checkpoint c")
    result = drove.result("resume c --steps 2")
    assert [(bool(row["turn_x"]), bool(row["up_z"])) for row in drove.rows("t.csv")] == [
        (i < 2, True) for i in range(6)
    ]
    assert (result["hash"], contents()) == unbroken(drove, "--steps 5 --out t.csv --out t.xyz")


def test_a_live_run_can_be_forked_but_not_resumed(drove):
    with started(drove.argv(f"{ENDLESS} --checkpoint-every 500 --metrics m.csv --every 100")) as process:
        wait_for_step(1, process)
        assert "still writing" in drove.refusal("resume c")
        drove("resume c --fork --steps 1")
    drove("resume c --steps 1")
    assert set(contents()) == {"m.csv", "m.csv.scenario.yaml"}


def test_a_fork_leaves_the_run_alone_and_its_record_repeats_it(drove):
    drove(f"run s.yaml --steps 20 {FILES} --every 7 --checkpoint c")
    before, checkpoint = contents(), Path("c").read_bytes()
    fork = drove.result("resume c --set sight=30 --set width=500 --steps 10 --metrics fork.csv --checkpoint d")
    assert fork["parameters"]["sight"] == 30
    assert [row["step"] for row in drove.rows("fork.csv")] == ["20", "21", "28", "30"]
    assert drove.result("run fork.csv.scenario.yaml")["hash"] == fork["hash"]
    further = drove.result("resume d --set sight=90 --steps 10 --final again.csv")
    assert drove.result("run again.csv.scenario.yaml")["hash"] == further["hash"]
    assert drove.result("resume c --fork --steps 10")["hash"] != fork["hash"]
    assert before.items() <= contents().items()
    assert Path("c").read_bytes() == checkpoint


def test_a_run_goes_on_after_moving_and_without_its_starting_table(drove):
    Path("a/out").mkdir(parents=True)
    Path("a/saves").mkdir()
    drove("run boids --seed 1 --agents 9 --steps 0 --final start.csv")
    wanted = drove.result("run boids --seed 1 --init start.csv --steps 9 --out whole.csv")
    drove("run boids --seed 1 --init start.csv --steps 5 --out a/out/t.csv --checkpoint a/saves/c")
    Path("a").rename("b")
    Path("start.csv").unlink()
    assert drove.result("resume b/saves/c --steps 4 --out b/out/t.csv")["hash"] == wanted["hash"]
    assert Path("b/out/t.csv").read_text() == Path("whole.csv").read_text()


@pytest.mark.parametrize("name", ["t.csv", "z.csv.gz", "t.npy", "t.steps.npy", "t.xyz"])
@pytest.mark.parametrize("harm", ["removed", "cut", "changed"])
def test_a_file_that_is_not_the_runs_own_is_refused(drove, name, harm):
    drove(f"run s.yaml --steps 30 {FILES} --checkpoint c")
    data = Path(name).read_bytes()
    Path(name).write_bytes(data[:140] if harm == "cut" else data[:140] + bytes([data[140] ^ 1]) + data[141:])
    if harm == "removed":
        Path(name).unlink()
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert f"{name}: cannot continue" in drove.refusal("resume c --steps 1")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_bad_checkpoint_is_refused_with_the_reason(drove):
    drove("run s.yaml --steps 1 --checkpoint c")
    data = Path("c").read_bytes()
    for bad, reason in [
        (b"", "is empty"),
        (data[:3], "cut short"),
        (data[:-1], "cut short"),
        (data + b"\n", "too long"),
        (data[:99] + b"?" + data[100:], "checksum"),
        (data[:8] + b"\2" + data[9:], "needs a newer"),
        (b"x,y\n", "not a Drove checkpoint"),
    ]:
        Path("bad").write_bytes(bad)
        assert reason in drove.refusal("resume bad")
    assert "not a Drove checkpoint" in drove.refusal("resume /dev/zero")
    edit_checkpoint(b"drove-run=1", b"drove-run=2")
    assert "needs a newer" in drove.refusal("resume c")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("resume", "name a checkpoint"),
        ("resume none", "none: cannot read"),
        ("resume c --set sigth=1", "sight"),
        ("resume c --set dims=3", "dims"),
        ("resume c --steps 1 --out c", "also an input"),
        ("run zoo --checkpoint-every 5", "needs --checkpoint"),
        ("run s.yaml --checkpoint s.yaml", "also an input"),
        ("run zoo --checkpoint t.csv --out t.csv", "share a file"),
        ("run zoo --checkpoint -", "name of a file"),
    ],
)
def test_bad_usage(drove, command, message):
    drove("run s.yaml --steps 1 --checkpoint c")
    assert message in drove.refusal(command)


def test_a_damaged_note_under_a_right_checksum_does_no_harm(drove):
    drove("run s.yaml --steps 5 --out t.csv --out t.npy --metrics m.svg --checkpoint c")
    saved = {path: path.read_bytes() for path in Path().iterdir()}
    data = saved[Path("c")][:-4]
    note = data[data.index(b"drove-run=") :]
    draw = random.Random(1)
    places = [at for at in range(len(note)) if b"=" in note[max(0, at - 20) : at + 9]]
    for at in draw.sample(places, 200):
        for path, whole in saved.items():
            path.write_bytes(whole)
        edit_checkpoint(note, note[:at] + bytes([draw.choice(b"\0 09=-x")]) + note[at + 1 :])
        done = subprocess.run(drove.argv("resume c --steps 2"), capture_output=True, timeout=PATIENCE, check=False)
        assert done.returncode in (0, 2), done.stderr


@pytest.mark.parametrize("link", [None, "t.csv", "t.csv.scenario.yaml"])
def test_a_checkpoint_writes_outside_its_folder_only_when_asked(drove, link):
    Path("gift").mkdir()
    target = "gift/t.csv" if link else "gift2.csv"
    drove(f"run s.yaml --steps 5 --final {target} --checkpoint gift/c")
    Path("gift2.csv").write_text("mine")
    if link:
        Path("gift", link).unlink()
        Path("gift", link).symlink_to("../gift2.csv")
    assert "outside its own folder; to allow that, add --final" in drove.refusal("resume gift/c --steps 1")
    drove("resume gift/c --steps 1 --fork")
    assert Path("gift2.csv").read_text() == "mine"
    drove(f"resume gift/c --steps 1 --final {target}")
    assert Path("gift2.csv").read_text() != "mine"


def test_a_checkpoint_removes_no_parts_outside_its_folder(drove):
    drove("run s.yaml --steps 5 --final t.csv --checkpoint c")
    for part in re.findall(rb"part=(\.[^\0]+)", Path("c").read_bytes()):
        edit_checkpoint(part, b"../." + part[4:])
        Path("." + part[4:].decode()).write_text("mine")
    mine = list(Path().glob(".*.part"))
    Path("gift").mkdir()
    Path("c").rename("gift/c")
    drove("resume gift/c --steps 1")
    assert len(mine) == 3
    assert all(path.exists() for path in mine)


def test_a_checkpoint_that_cannot_be_written_fails_at_once(drove):
    assert "none/c: cannot write" in drove("run zoo --steps 1e12 --checkpoint none/c", status=1).stderr


def test_another_programs_checkpoint_goes_on_without_a_record(drove):
    wanted = drove.result("run boids --seed 1 --steps 9")["hash"]
    drove("run boids --seed 1 --steps 5 --checkpoint c")
    edit_checkpoint(b"drove-run=1", b"other-app=1")
    drove("resume c --steps 2 --checkpoint c --metrics m.csv")
    assert drove.result("resume c --steps 2")["hash"] == wanted
    assert [row["step"] for row in drove.rows("m.csv")] == ["5", "6", "7", "8", "9"]
    assert set(contents()) == {"m.csv"}


def test_format_1_still_loads(drove):
    for path in (ROOT / "tests" / "cli" / "data" / "checkpoint-1").iterdir():
        shutil.copy(path, path.name)
    saved = Path("m.csv").read_text()
    assert drove.result("resume run.ckpt --fork --steps 0")["hash"] == "faef2f41e43bde83"
    drove("resume run.ckpt --steps 2")
    assert Path("m.csv").read_text().startswith(saved[: saved.rindex("\n5,")])
    assert [int(row["step"]) for row in drove.rows("m.csv")] == list(range(8))
