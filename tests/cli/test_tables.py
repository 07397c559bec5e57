"""Tables as people save them give the same agents as a clean one, or a message that names the cause."""

import gzip
from pathlib import Path

import pytest

CLEAN = "id,x,y,mood\n3,10.5,20,happy\n1,30,40.25,angry\n"
RUN = "run zoo --seed 1 --steps 0 --init t.csv"

SAME = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian, unmarked": CLEAN.encode("utf-16-be"),
    "latin-1 title": ("Départ\n" + CLEAN).encode("latin-1"),
    "gzip": gzip.compress(CLEAN.encode("utf-16")),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'id,x,y,mood\n3,"10,5",20,happy\n1,30,"40,25",angry\n',
    "tabs": CLEAN.replace(",", "\t"),
    "numpy": "# " + CLEAN.replace(",", "   "),
    "capitals": CLEAN.upper(),
    "spaces": CLEAN.replace(",", " \u00a0, "),
    "quotes": '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,,\n"),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "title": "Start of run 3, x, y\n2024\n\n" + CLEAN,
    "index": ",id,x,y,mood\n0,3,10.5,20,happy\n1,1,30,40.25,angry\n",
    "notes": 'id,x,y,mood,note\n3,10.5,20,happy,"two\nlines, ""é"""\n1,30,40.25,angry,\n',
    "one step": "step,id,x,y,mood\n9,3,10.5,20,happy\n9,1,30,40.25,angry\n",
}


@pytest.mark.parametrize("form", SAME)
def test_same_agents(drove, form):
    Path("t.csv").write_bytes(SAME[form] if isinstance(SAME[form], bytes) else SAME[form].encode())
    drove(RUN, "--final", "état.csv")
    agents = [[row[name] for name in ("id", "x", "y", "mood")] for row in drove.rows("état.csv")]
    assert agents == [["1", "30", "40.25", "angry"], ["3", "10.5", "20", "happy"]]


def test_extra_columns_are_named_in_a_warning(drove):
    Path("t.csv").write_text(",x,y,weight,name\n0,1,2,3,Rex\n")
    assert drove(RUN).stderr == "drove: warning: t.csv:1: ignoring columns that the model does not have: weight, name\n"


def test_a_header_alone_gives_no_agents(drove):
    Path("t.csv").write_text("x,y\n")
    assert drove.result(RUN)["agents"] == 0


def test_a_table_may_come_through_a_pipe(drove):
    assert "2 agents" in drove("run zoo --steps 0 --init /dev/stdin", input=CLEAN).stdout


@pytest.mark.parametrize("order", [1, -1])
def test_a_large_table_keeps_its_rows_and_lines(drove, order):
    ids = range(100_000)
    text = "id,x\n" + "".join(f"{i},{i % 997}\n" for i in ids[::order])
    Path("t.csv").write_text(text)
    drove(RUN, "--quiet", "--final", "f.csv")
    assert [(int(row["id"]), int(row["x"])) for row in drove.rows("f.csv")] == [(i, i % 997) for i in ids]
    Path("t.csv").write_text(text + "100000,-1\n")
    assert "t.csv:100002: " in drove.refusal(RUN)


def test_agents_must_agree_with_the_table(drove):
    Path("t.csv").write_text(CLEAN)
    assert "has 2 agents" in drove.refusal(RUN, "--agents", 3)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", "", "no header"),
        ("1,2\n3,4\n", ":1", "header row must name"),
        ("x,y,agression\n1,2,0.5\n", ":1:3", "did you mean 'aggression'"),
        ("id,x (px),y (px)\n1,2,3\n", ":1:2", "did you mean 'x'"),
        ("x,y,X\n1,2,3\n", ":1:3", "two columns"),
        ("x,y,z\n1,2,3\n", ":1:3", "dims=3"),
        ("x,y\n1,2\n\n3,abc\n", ":4:2", "'abc'"),
        ("x,y\n1,NaN\n", ":2:2", "finite"),
        ("x,y\n1,1e999\n", ":2:2", "finite"),
        ("x,y\n1,0x10\n", ":2:2", "finite"),
        ("x,y\n1,\n", ":2:2", "empty"),
        ("x,y\n1\n", ":2", "1 cells"),
        ("x,y\n1,5,2,5\n", ":2", "4 cells"),
        ('x,y\n1,2\n"3,4\n5,6\n', ":3", "never closed"),
        ("x,y\n1,\0\n", ":2", "not a text file"),
        ("x;y\n1,5;2\n1.234;3\n", ":3:1", "one decimal mark"),
        ("x;y\n1.234;3\n", ":2:1", "thousands"),
        ("x\ty\n1,234\t3\n", ":2:1", "thousands"),
        ("x,mood\n1,hapy\n", ":2:2", "'happy'"),
        ("step,x\n0,1\n1,2\n", ":3:1", "one step"),
        ("frame,x\n0,1\n1,2\n", ":3:1", "--init-frame"),
        ("PK\3\4", "", "save it as CSV"),
        ("id,x\n4,1\n\n5,1\n4,2\n", ":5", "4"),
        ('x,note\n1,"a\nb"\n5000,c\n', ":4", "1000"),
    ],
)
def test_faults_name_their_place(drove, text, place, cause):
    Path("t.csv").write_text(text)
    message = drove.refusal(RUN).splitlines()[-1]
    assert message.startswith(f"drove: t.csv{place}: ")
    assert cause in message.split(": ", 2)[2]
