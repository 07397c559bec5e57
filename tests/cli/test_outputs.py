"""What the files of a run hold."""

import math
import random
import struct
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import pytest

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize(
    ("model", "header"),
    [
        ("zoo", "step,id,x,y,vx,vy,speed,r,g,b,tolerance,aggression,mood"),
        ("vicsek", "step,id,x,y,vx,vy"),
        ("mesa-flocking --set dims=3", "step,id,x,y,z,vx,vy,vz"),
    ],
)
def test_header(drove, model, header):
    assert drove(f"run {model} --steps 0 --final -").stdout.splitlines()[0] == header


@pytest.mark.parametrize(("steps", "written"), [(0, [0]), (20, [0, 10, 20]), (25, [0, 10, 20, 25])])
def test_first_and_last_steps_are_written_once(drove, steps, written):
    drove(f"run boids --agents 1 --steps {steps} --every 10 --out t.csv --metrics m.csv")
    for name in ("t.csv", "m.csv"):
        assert [int(row["step"]) for row in drove.rows(name)] == written


@pytest.mark.parametrize("model", ["zoo", "zoo-2015", "boids", "boids --set dims=3", "vicsek --set edges=open"])
def test_init_reads_final_back_exactly(drove, model):
    drove(f"run {model} --seed 1 --agents 2000 --steps 9 --final a.csv")
    assert drove(f"run {model} --seed 2 --init a.csv --steps 0 --final b.csv").stderr == ""
    assert [{**row, "step": "0"} for row in drove.rows("a.csv")] == drove.rows("b.csv")


def test_a_run_continued_from_its_final_state_is_the_same(drove):
    drove("run boids --seed 1 --steps 30 --final half.csv")
    drove("run boids --init half.csv --steps 30 --final joined.csv")
    drove("run boids --seed 1 --steps 60 --final whole.csv")
    assert [{**row, "step": "60"} for row in drove.rows("joined.csv")] == drove.rows("whole.csv")


def test_writing_does_not_change_the_run(drove):
    command = "run zoo --seed 3 --steps 200"
    watched = drove.result(f"{command} --out t.csv --out p.svg --metrics m.csv --events e.csv --every 7")
    assert watched["hash"] == drove.result(command)["hash"]
    assert {name: float(text) for name, text in drove.rows("m.csv")[-1].items()} == {"step": 200, **watched["metrics"]}


def test_undefined_measures_are_empty_and_null(drove):
    assert drove.result("run boids --agents 1 --steps 0 --metrics m.csv")["metrics"]["nearest_distance"] is None
    assert drove.rows("m.csv")[0]["nearest_distance"] == ""


def test_a_death_is_logged_once(drove):
    Path("pair.csv").write_text("x,y,r,g,b,aggression\n300,200,0,0,0,0.9\n305,200,255,255,255,0.6\n")
    drove("run zoo --init pair.csv --steps 5 --events e.csv")
    assert Path("e.csv").read_text() == "step,victim,killer,x,y\n1,1,0,305,200\n"


def as_float32(value):
    return struct.unpack("f", struct.pack("f", value))[0]


def test_numbers_are_the_shortest_that_read_back(drove):
    draw = random.Random(1)
    values = [as_float32(draw.random() * 10 ** draw.uniform(-8, 0)) for _ in range(5000)]
    values += [2.0**-power for power in range(1, 20)]
    Path("a.csv").write_text("aggression\n" + "\n".join(map(repr, values)))
    drove("run zoo --seed 1 --init a.csv --steps 0 --final b.csv")
    for value, row in zip(values, drove.rows("b.csv"), strict=True):
        candidates = (f"{value:.{digits}g}" for digits in range(1, 10))
        assert Decimal(row["aggression"]) == Decimal(next(c for c in candidates if as_float32(float(c)) == value))
        assert Decimal(row["x"]) == Decimal(repr(float(row["x"])))


def test_animals_show_their_personality_and_mood(drove):
    moods = ["happy", "angry", "fearful", "neutral"]
    Path("a.csv").write_text("x,y,r,g,b,mood\n" + "".join(f"100,100,1,2,255,{mood}\n" for mood in moods))
    drove("run zoo --seed 7 --init a.csv --steps 0 --out p.svg")
    picture = ElementTree.parse("p.svg")
    animals = [circle for circle in picture.iter(SVG + "circle") if circle.get("fill") == "#0102ff"]
    assert [(animal.get("r"), animal.get("stroke-width")) for animal in animals] == [("8", "3")] * 3 + [("8", None)]
    borders = [bytes.fromhex(animal.get("stroke")[1:]) for animal in animals[:3]]
    assert ["rgb"[border.index(max(border))] for border in borders] == ["g", "r", "b"]
    assert picture.findtext(SVG + "title") == "zoo · seed 7 · step 0 · 4 agents"


@pytest.mark.parametrize(
    ("options", "backdrop", "parts"),
    [("", 2, 1), ("--set edges=open", 2, 1), ("--set dims=3 --set edges=open", 4, 3)],  # wings, fin and shadow
)
def test_every_dart_is_in_the_picture(drove, options, backdrop, parts):
    drove(f"run boids --seed 1 --agents 50 --steps 500 --out p.svg {options}")
    picture = ElementTree.parse("p.svg").getroot()
    darts = list(picture.iter(SVG + "polygon"))[backdrop:]
    assert len(darts) == 50 * parts
    for dart in darts:
        x, y = map(float, dart.get("points").split()[0].split(","))
        assert math.isfinite(x + y)
        assert 0 <= x <= float(picture.get("width"))
        assert 0 <= y <= float(picture.get("height"))
