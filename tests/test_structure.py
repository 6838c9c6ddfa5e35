"""The layout that docs/contributing.md describes."""

import ast

import pytest
from support import NAMES, ROOT

import pickorder

PACKAGE = ROOT / "pickorder"
MAY_IMPORT = {
    "__main__": {"cli"},
    "cli": {"__version__", "judging", "explaining", "bundle", "problems", "reading"},
    "judging": {"problems", "reading"},
    "explaining": {"problems", "reading"},
    "bundle": {"problems", "reading"},
    "__init__": {"problems", "reading"},
    "problems": {"reading"},
    "reading": set(),
}


def imports(file):
    """What a file takes from the package, as the parts of each dotted name after `pickorder`."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "imports are absolute"
            prefix = node.module.split(".") if isinstance(node, ast.ImportFrom) else []
            for alias in node.names:
                top, *parts = prefix + alias.name.split(".")
                if top == "pickorder":
                    yield parts


def test_imports_run_one_way_and_only_a_problem_names_itself():
    seen = 0
    for file in PACKAGE.rglob("*.py"):
        place = file.relative_to(PACKAGE).with_suffix("").parts
        for parts in imports(file):
            seen += 1
            assert parts[0] in {place[0], *MAY_IMPORT[place[0]]}, (file, parts)
            if set(parts[1:2]) & set(NAMES):
                assert tuple(parts[:2]) == place[:2], (file, parts)
    assert seen > 100


@pytest.mark.parametrize("name", NAMES)
def test_the_problem_folders_have_one_shape(name):
    folder = PACKAGE / "problems" / name
    files = {
        "__init__.py",
        "solver.py",
        "brute.py",
        "shapes.py",
        "reasons.py",
        "view.js",
        "view.css",
    }
    assert {file.name for file in folder.iterdir() if file.is_file()} == files
    assert not list(imports(folder / "brute.py"))


def test_the_public_names():
    assert pickorder.__all__ == ["InputError", "prize_winners", "removal_order", "sale_order"]
