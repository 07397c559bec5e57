"""Writes docs/parameters.md from the models' own tables, as `drove models` lists them.

usage: python3 tests/docs/reference.py     after `make`; $DROVE names the program
"""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("DROVE", ROOT / "build" / "drove")).resolve()
PAGE = ROOT / "docs" / "parameters.md"

INTRODUCTION = """# Parameters

<!-- Written by tests/docs/reference.py from the tables in src/. Edit those, not this page. -->

A name is the same in `--set`, scenarios, HTML attributes, JavaScript, Python and C. `drove models MODEL` prints one
model's part of this page, and [models.md](models.md) gives the rules. Ranges include both ends. A preset has the first
model's defaults unless its own follow in brackets.
"""
PARAMETER = re.compile(r"^  (\S+)(?: = (.*?))?(?:  \((.*)\))?\n      (.*)$", re.M)
FIELD = re.compile(r"^  (\S+) +(.*?)(?:  \((.*)\))?$", re.M)


def listing(*model):
    """The paragraphs of the listing, by their first word."""
    text = subprocess.check_output([PROGRAM, "models", *model], encoding="utf-8")
    return {re.match(r'"?([\w-]+)', paragraph)[1]: paragraph for paragraph in text.split("\n\n")}


def entries(pattern, paragraph):
    found = pattern.findall(paragraph)
    assert len(found) == len(re.findall(r"^  \S", paragraph, re.M)), f"cannot read all of:\n{paragraph}"
    return {name: rest for name, *rest in found}


def table(header, rows):
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in (header, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]]) + "\n"


def code(text):
    return f"`{text}`" if text else "none"


def allowed(text):
    if " to " in text:
        return re.sub(r"\b1(0{6,})\b", lambda zeros: f"1e{len(zeros[1])}", text)
    return ", ".join(map(code, text.split(", "))) if text else "text"


def merged(family, section, pattern):
    """Each entry of any of the family's models, with the value that each of them gives it."""
    all_entries = {}
    for model, paragraphs in family.items():
        for name, rest in entries(pattern, paragraphs.get(section, "")).items():
            all_entries.setdefault(name, {})[model] = rest
    return all_entries


def parameter_row(name, by_model):
    default, limits, meaning = next(iter(by_model.values()))
    others = [f"{model}: {code(value)}" for model, (value, _, _) in by_model.items() if value != default]
    return code(name), code(default) + (f" ({'; '.join(others)})" if others else ""), allowed(limits), meaning


def field_row(name, by_model, family):
    meaning, choices = next(iter(by_model.values()))
    if choices:
        meaning += f" One of {allowed(choices)}."
    if len(by_model) < len(family):
        meaning += f" By default only in {', '.join(map(code, by_model))}."
    return code(name), meaning


def family_section(family):
    models = [
        (code(model), *re.search(r": (.*)\nAgents: (\d+)", paragraphs[model]).group(2, 1))
        for model, paragraphs in family.items()
    ]
    parameters = [parameter_row(*entry) for entry in merged(family, "Parameters", PARAMETER).items()]
    parts = [
        f"## {next(iter(family))}\n",
        table(("Model", "Agents", "What it is"), models),
        table(("Parameter", "Default", "Allowed", "Meaning"), parameters),
    ]
    if named := merged(family, "Named", PARAMETER):
        rows = [(name, limits, meaning) for name, _, limits, meaning in map(parameter_row, named, named.values())]
        parts.append(table(("[Named entry](models.md#named-entries)", "Allowed", "Meaning"), rows))
    for kind in ("Column", "Measure"):
        rows = [field_row(*entry, family) for entry in merged(family, f"{kind}s", FIELD).items()]
        parts.append(table((kind, "Meaning"), rows))
    return "\n".join(parts)


def page():
    families = {}
    for model in entries(FIELD, listing()["Models"]):
        paragraphs = listing(model)
        first = re.search(r"^Presets of the same rules: ([\w-]+)", paragraphs[model], re.M)
        families.setdefault(first[1] if first else model, {})[model] = paragraphs
    contents = " · ".join(f"[{name}](#{name})" for name in families) + "\n"
    return "\n".join([INTRODUCTION, contents, *map(family_section, families.values())])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
