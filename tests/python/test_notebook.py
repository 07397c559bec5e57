import json
import os
import shutil
import subprocess
from pathlib import Path

import drove
import pytest


def play(views, steps):
    """What Chromium has in each view after so many steps."""
    Path("notebook.html").write_text("".join(view._repr_html_() for view in views))
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    environment = {"CHROMIUM": next(filter(None, found), ""), **os.environ}
    command = ["node", Path(__file__).with_name("notebook.mjs"), "notebook.html", str(steps), "notebook.png"]
    result = json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)
    assert result["errors"] == []
    assert all(view["fits"] for view in result["views"])
    return [view["x"] for view in result["views"]]


def test_views_play_on_from_the_present_state():
    timeline = [
        {"step": 10, "set": {"budget": 2}},
        {"every": 30, "until": 70, "add": [{"x": 1, "y": 2, "vx": 0.4, "vy": 0}]},
    ]
    flock = drove.World({"model": "boids", "seed": 7, "timeline": timeline})
    flock.step(50)
    flock.set(obstacles={"rock": {"x": 60, "y": 60, "radius": 10}}, avoidance={"weight": 1})
    flock.velocities *= -1
    zoo = drove.World("zoo", seed=7)
    zoo.step(50)
    mine = drove.World(Path(__file__).with_name("drifters.c"), seed=7)
    mine.step(50)
    played = play([flock, mine, zoo.view(controls=True, plot="polarization")], 45)
    flock.step(45)
    mine.step(45)
    assert played[:2] == [flock["x"].tolist(), mine["x"].tolist()]


def test_a_crowd_is_shown_only_on_request():
    assert drove.World("boids", agents=20_001)._repr_html_() is None


def test_an_empty_world_can_be_shown_and_saved():
    drove.World("zoo", agents=0).view().save("empty.html")
    assert '"agents":0' in Path("empty.html").read_text()


def test_an_unknown_measure_is_refused():
    with pytest.raises(drove.InputError, match="polarization"):
        drove.World("boids").view(plot="polarisation")
