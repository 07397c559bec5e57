"""The library's binary interface, which may only grow. To add what is new to the list:

python3 tests/library/interface.py
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

LIST = Path(__file__).with_name("interface.txt")
INCLUDE = Path(__file__).resolve().parents[2] / "include"


def line(text, number="0"):
    return f'printf("{text}\\n", (long long)({number}));'


def statements(node, fixed):
    """C statements that print what a declaration promises."""
    kind, name, members = node["kind"], node.get("name"), node.get("inner", [])
    if kind in {"FunctionDecl", "VarDecl", "TypedefDecl"} and node.get("storageClass") != "static":
        yield line(f"{kind.removesuffix('Decl').lower()} {name}: {node['type']['qualType']}")
    for member in members:
        if member["kind"] == "EnumConstantDecl":
            yield line(f"constant {member['name']}: %lld", member["name"])
        if member["kind"] == "FieldDecl":
            offset = f"offsetof(struct {name}, {member['name']})"
            yield line(f"member {name}.{member['name']}: {member['type']['qualType']} at %lld", offset)
    if kind == "RecordDecl" and name in fixed:
        yield line(f"size {name}: %lld", f"sizeof(struct {name})")


def describe(include=INCLUDE):
    """One line for each promise of the headers, with offsets as on 64-bit systems."""
    headers = sorted(include.glob("drove/*.h"))
    source = "".join(f"#include <drove/{header.name}>\n" for header in headers)
    fixed = re.findall(r"never grows\.\ntypedef struct (\w+)", "".join(header.read_text() for header in headers))
    clang = ["clang", "-w", f"-I{include}", "-x", "c", "-"]
    tree = subprocess.check_output([*clang, "-fsyntax-only", "-Xclang", "-ast-dump=json"], input=source, text=True)
    ours = [node for node in json.loads(tree)["inner"] if node.get("name", "").startswith("drove_")]
    body = "\n".join(statement for node in ours for statement in statements(node, fixed))
    with tempfile.TemporaryDirectory() as folder:
        program = f"{source}#include <stdio.h>\nint main(void) {{\n{body}\n}}\n"
        subprocess.run([*clang, "-o", f"{folder}/describe"], input=program, text=True, check=True)
        return set(subprocess.check_output([f"{folder}/describe"], text=True).splitlines())


def promised():
    return set(LIST.read_text().splitlines())


if __name__ == "__main__":
    present = describe()
    if broken := promised() - present:
        sys.exit("These promises are broken:\n" + "\n".join(sorted(broken)))
    LIST.write_text("".join(f"{entry}\n" for entry in sorted(present)))
