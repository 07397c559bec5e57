"""Known results: from an independent double-precision program of the rules, or recorded from the 2015 zoo script."""

import csv
import json
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in (Path(__file__).parent / "data" / "cases.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(drove, case, kernel):
    with Path("init.csv").open("w", newline="") as file:
        table = csv.DictWriter(file, list(case["init"][0]))
        table.writeheader()
        table.writerows(case["init"])
    settings = [f"--set={key}={value}" for key, value in case["set"].items()]
    command = f"run {case['model']} --seed 1 --init init.csv --final final.csv --steps {case['steps']}"
    result = drove.result(command, "--kernel", kernel, *settings)

    rows = drove.rows("final.csv")
    assert [int(row["id"]) for row in rows] == [row["id"] for row in case["expected"]]
    for row, wanted in zip(rows, case["expected"], strict=True):
        got = {name: row[name] if isinstance(value, str) else float(row[name]) for name, value in wanted.items()}
        assert got == pytest.approx(wanted, abs=case["tolerance"])
    measures = case.get("metrics", {})
    assert {name: result["metrics"][name] for name in measures} == pytest.approx(measures, abs=case["tolerance"])
