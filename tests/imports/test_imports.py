"""The floor plan of docs/internals/architecture.md, held against the source."""

import re
from pathlib import Path

import pytest
from rust_imports import Crate

ROOT = Path(__file__).resolve().parents[2]

# Files at the top of core/src that count as one folder with another.
JOINED = {"host": "lib", "own_rule": "game", "suggest": "error", "words": "error"}


def documented_rows():
    """The names in each row of the page's table, from the top."""
    page = (ROOT / "docs/internals/architecture.md").read_text("utf-8")
    table = page[page.index("| Row | Job |") :].split("\n\n")[0]
    return [re.findall(r"`(\w+)", row.split("|")[1]) for row in table.splitlines()[2:]]


def upward_imports(imports, rows):
    places = {name: (i, JOINED.get(name, name)) for i, row in enumerate(rows) for name in row}

    def place(file):
        name = file.split("/")[0].removesuffix(".rs")
        assert name in places, f"{file} is in no row"
        return places[name]

    return [
        f"{file} imports {other}"
        for file in imports
        for other in sorted(imports[file])
        if place(other) != place(file) and place(other)[0] <= place(file)[0]
    ]


def circles(imports):
    """The shortest circle through each file that is on one."""
    found = {}
    for start in imports:
        walks, seen = [[start]], set()
        for walk in walks:
            if start in imports[walk[-1]]:
                found.setdefault(frozenset(walk), " -> ".join([*walk, start]))
                break
            walks += [[*walk, other] for other in sorted(imports[walk[-1]] - seen)]
            seen |= imports[walk[-1]]
    return list(found.values())


def test_folders_import_only_from_rows_below():
    faults = upward_imports(Crate(ROOT / "core/src").imports(), documented_rows())
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("crate", ["core", "cli", "ffi", "py"])
def test_no_files_import_each_other_in_a_circle(crate):
    faults = circles(Crate(ROOT / crate / "src").imports())
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("code", "is_import"),
    [
        ("use crate::high::Thing;", True),
        ("use super::super::{low::leaf as me, high::{self}};", True),
        ("use crate::high::*;", True),
        ("fn f() -> crate::Passed { g('\"') }", True),
        ("mod inner { use super::super::super::high::Thing; }", True),
        ("#[cfg(test)] use std::fmt; use crate::high::Thing;", True),
        ('/// [crate::high]\nconst S: &str = "crate::high::Thing";', False),
        ("pub(in crate::high) fn f() {}", False),
        ("#[cfg(test)] mod tests { fn f() {} use crate::high::Thing; }", False),
    ],
)
def test_faults_are_found(tmp_path, code, is_import):
    files = {
        "lib.rs": "mod high; mod low; pub use high::Thing as Passed;",
        "high.rs": "use crate::low::Leaf; pub struct Thing(Leaf);",
        "low/mod.rs": "mod leaf; pub use leaf::Leaf;",
        "low/leaf.rs": f"pub struct Leaf; {code}",
    }
    (tmp_path / "low").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    imports = Crate(tmp_path).imports()
    assert circles(imports) == ["high.rs -> low/leaf.rs -> high.rs"] * is_import
    upward = upward_imports(imports, [["lib"], ["high"], ["low"]])
    assert upward == ["low/leaf.rs imports high.rs"] * is_import
    assert "high.rs imports low/leaf.rs" in upward_imports(imports, [["lib"], ["high", "low"]])
