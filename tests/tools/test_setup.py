"""The set-up scripts, on a pretend machine whose only programs are a few basic tools and the fakes made here."""

import shutil
import subprocess
from pathlib import Path

import pytest

TOOLS = Path(__file__).parents[2] / "tools"
BASICS = ["awk", "bash", "cat", "cut", "dirname", "getconf", "grep", "ln", "mkdir", "sh", "sort", "xargs", "echo"]


class Machine:
    """Has CMake, and a compiler that lacks yaml.h until apt-get has installed something."""

    def __init__(self, folder):
        self.folder = folder
        for name in BASICS:
            (folder / name).symlink_to(shutil.which(name))
        self.fake("cmake", "true")
        self.fake("cc", f"! grep yaml.h || test -f '{folder}/installed'")
        self.fake("apt-get", f"""[ "$1" = update ] || echo "$@" > '{folder}/installed'""")
        self.fake("apt-cache", "true")
        self.fake("id", "echo 1000")

    def fake(self, name, script):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)

    def run(self, tool, *arguments, **variables):
        environment = {"PATH": str(self.folder), "BUILD": str(self.folder / "my build"), **variables}
        command = [TOOLS / tool, *arguments]
        result = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        return result.returncode, result.stderr

    def installed(self):
        path = self.folder / "installed"
        return [word for word in path.read_text().split() if word.endswith("-dev")] if path.exists() else []


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_root_installs_only_what_is_missing_and_only_once(machine):
    machine.fake("id", "echo 0")
    status, said = machine.run("build")
    assert (status, machine.installed()) == (0, ["libyaml-dev"])
    assert said.startswith("Installing: libyaml-dev\n")
    assert "Left out" not in said
    assert "Installing" not in machine.run("build")[1]


def test_a_package_that_the_release_lacks_does_not_stop_the_others(machine):
    machine.fake("id", "echo 0")
    machine.fake("cc", "! grep -e yaml.h -e csv.h")
    machine.fake("apt-cache", '[ "$2" != libcsv-dev ]')
    status, said = machine.run("build")
    assert (status, machine.installed()) == (0, ["libyaml-dev"])
    assert "No package libcsv-dev." in said


def test_a_user_installs_through_sudo_which_cannot_wait_for_a_password(machine):
    machine.fake("sudo", '[ "$1" = -n ] && shift && "$@"')
    status, said = machine.run("build")
    assert (status, machine.installed()) == (0, ["libyaml-dev"])
    assert said.startswith("Installing with sudo: libyaml-dev\n")


@pytest.mark.parametrize("refusing_sudo", [False, True])
def test_without_root_it_builds_and_names_what_it_left_out(machine, refusing_sudo):
    if refusing_sudo:
        machine.fake("sudo", "false")
    status, said = machine.run("build")
    assert (status, machine.installed()) == (0, [])
    assert "As root, run: apt-get install libyaml-dev" in said
    assert "Left out, for want of libyaml: scenario files" in said


def test_elsewhere_it_lists_the_packages(machine):
    (machine.folder / "apt-get").unlink()
    (machine.folder / "cmake").unlink()
    status, said = machine.run("build")
    assert status == 1
    assert "Debian packages: cmake libyaml-dev" in said


def test_a_missing_tool_is_named_and_fails_only_in_ci(machine):
    status, said = machine.run("check", "ruff")
    assert status == 0
    assert "LEFT OUT  ruff, for want of: ruff" in said
    assert machine.run("check", "ruff", CI="true")[0] == 1
    assert machine.run("build", CI="true")[0] == 1


def test_a_part_fails_with_its_first_failing_command_and_the_next_part_still_runs(machine):
    machine.fake("ruff", '[ "$1" = format ]')
    machine.fake("git", "true")
    machine.fake("mypy", "true")
    status, said = machine.run("check", "ruff", "mypy")
    assert status == 1
    assert "FAILED    ruff" in said
    assert "passed    mypy" in said


def test_an_unknown_part_is_refused_with_the_list(machine):
    status, said = machine.run("test", "wsam")
    assert status == 1
    assert "The parts are: gcc cli" in said
