"""The layout that docs/contributing.md describes."""

import ast
from graphlib import TopologicalSorter

import pytest
from support import NAMES, ROOT

import pickorder
from pickorder import problems

PACKAGE = ROOT / "pickorder"
# Each may import from those on the lines below it.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"grading", "receiving"},
    {"judging"},
    {"__init__", "explaining", "exporting"},
    {"problems"},
    {"reading", "saving", "zips", "walking"},
    {"errors"},
    {"wording", "file_names", "host", "decoding"},
]
# The same for the parts of the engine.
ENGINE = [
    "reports",
    "accepted",
    "stress",
    "judge",
    "runtimes",
    "attempt",
    "subtasks",
    "modes",
    "diagnosis",
    "results",
    "running",
    "tasks",
    "building",
    "system",
    "verdict",
    "blocks",
]
OUR_PROBLEMS = {"built_in", "smaller_rows"}  # in judging/tasks


def file_of(parts):
    """The module that holds a dotted name."""
    path = PACKAGE.joinpath(*parts)
    files = [file for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()]
    return files[0] if files else file_of(parts[:-1])


def imports(file):
    """The package's files that this one imports: at the top, in a function or for a type."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "imports are absolute"
            prefix = node.module.split(".") if isinstance(node, ast.ImportFrom) else []
            for alias in node.names:
                top, *parts = prefix + alias.name.split(".")
                if top == "pickorder":
                    yield file_of(parts)


def place(file):
    return file.relative_to(PACKAGE).with_suffix("").parts


GRAPH = {file: set(imports(file)) for file in PACKAGE.rglob("*.py")}
EDGES = [(place(file), place(other)) for file, others in GRAPH.items() for other in others]


def test_imports_run_one_way_and_only_a_problem_names_itself():
    depth = {name: at for at, names in enumerate(LAYERS) for name in names}
    assert len(EDGES) > 100
    for one, other in EDGES:
        assert one[0] == other[0] or depth[one[0]] < depth[other[0]], (one, other)
        if set(other[1:2]) & set(NAMES):
            assert one[:2] == other[:2], (one, other)


def test_inside_the_engine_too():
    for one, other in EDGES:
        if one[0] == other[0] == "judging":
            assert ENGINE.index(one[1]) <= ENGINE.index(other[1]), (one, other)


def test_the_engine_sees_a_problem_only_as_a_task():
    for one, other in EDGES:
        is_of_ours = other[0] in ("problems", "reading", "explaining") or other[-1] in OUR_PROBLEMS
        if one[0] == "judging" and is_of_ours:
            assert one[-1] in OUR_PROBLEMS, (one, other)


def test_only_the_table_of_languages_imports_a_language():
    for one, other in EDGES:
        if "languages" in other and "languages" not in one:
            assert other[-1] in ("__init__", "language", "patterns"), (one, other)


def test_the_launcher_imports_nothing_else_of_ours():
    """Nothing else is there for it in a sandbox."""
    assert all("launcher" in other for one, other in EDGES if "launcher" in one)


def test_no_module_imports_one_that_imports_it():
    assert len(list(TopologicalSorter(GRAPH).static_order())) == len(GRAPH)  # or a CycleError


@pytest.mark.parametrize("name", NAMES)
def test_the_problem_folders_have_one_shape(name):
    folder = PACKAGE / "problems" / name
    files = "__init__.py layout.py solver.py brute.py shapes.py reasons.py statement.py"
    expected = {*files.split(), "hints.py", "method.py", "view.css", *problems.find(name).scripts}
    assert {file.name for file in folder.iterdir() if file.is_file()} == expected
    assert not GRAPH[folder / "brute.py"] and not GRAPH[folder / "solver.py"]


def test_the_public_names():
    assert pickorder.__all__ == ["InputError", "prize_winners", "removal_order", "sale_order"]
