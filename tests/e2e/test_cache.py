"""The cache saves time, and never changes a verdict."""

import os
import subprocess
import sys

import pytest
from right_programs import C
from support import COMMAND, RIGHT, ROOT, WRONG, brute, needs, rows_of

from pickorder import problems
from pickorder.judging.system import cache
from pickorder.judging.system.scheduler import scheduled
from pickorder.judging.tasks import built_in
from pickorder.problems import cases


@pytest.fixture
def two_cases(monkeypatch, cache_folder):
    """One that is made in the judge, and one that is made in another process."""

    def plan(problem, seed):
        return [cases.generated(problem, "uniform", size, seed) for size in (100, 2000)]

    monkeypatch.setattr(cases, "plan", plan)


@pytest.fixture
def builds(program, monkeypatch, tmp_path):
    """A C compiler that counts the programs that it builds, but for those with sanitizers."""
    log = program("", "log")
    source = f"""import os, sys
if "-o" in sys.argv and "-fsanitize" not in str(sys.argv): open({str(log)!r}, "a").write("x")
os.execvp("gcc", ["gcc", *sys.argv[1:]])"""
    monkeypatch.setenv("CC", f"{sys.executable} {program(source, 'cc.py')}")
    return lambda: len(log.read_text())


@needs("gcc")
def test_a_build_is_kept_until_anything_in_it_changes(verdict, program, builds, monkeypatch):
    source = '#include "outer.h"\n' + C.replace("[k] > s[b]", "[k] BEATS s[b]")
    program('#include "inner.h"\n', "outer.h")
    program("#define BEATS >\n", "inner.h")
    assert [verdict(source, name="a.c")["verdict"] for _ in range(2)] == ["AC", "AC"]
    assert builds() == 1
    monkeypatch.setenv("CFLAGS", "-fno-inline")
    assert (verdict(source, name="a.c")["verdict"], builds()) == ("AC", 2)
    program("#define BEATS <\n", "inner.h")
    assert (verdict(source, name="a.c")["verdict"], builds()) == ("WA", 3)


def test_cases_are_kept_for_each_seed_rule_and_version(judged, program, two_cases, monkeypatch):
    made, make = [], built_in.BuiltInTask.make
    monkeypatch.setattr(built_in.BuiltInTask, "make", lambda *args: made.append(1) or make(*args))

    def cases_made(*options):
        made.clear()
        assert judged("prizes", program(RIGHT), *options)["verdict"] == "AC"
        return len(made)

    assert [cases_made(), cases_made()] == [2, 0]
    assert cases_made("--seed", 1) == cases_made("--rules", "contest") == 2
    monkeypatch.setattr(built_in, "code_fingerprint", lambda: "of another version")
    assert cases_made() == 2


@pytest.mark.parametrize("is_working", [True, False])
def test_a_maker_gives_what_gen_prints(cli, monkeypatch, is_working):
    monkeypatch.setattr(built_in, "SMALLEST_SENT_OUT", 0)
    task = built_in.BuiltInTask(problems.find("cards"), contest=True)
    printed = cli("gen", "cards", "--shape", "uniform", "-n", 9, "--seed", 4).out
    if is_working:
        monkeypatch.delattr(cases, "make_case")  # so it is not made here
    else:
        monkeypatch.setattr(built_in, "own_python", lambda *_: [sys.executable, "-c", "exit(1)"])
    with scheduled(1) as batch:
        data, answer = task.make(cases.generated(task.problem, "uniform", 9, 4), batch)
    assert data.decode() == printed
    assert list(map(int, answer.split())) == brute("cards", rows_of(data.decode()), True)


DAMAGE = {
    "emptied": lambda path, other: path.write_bytes(b""),
    "cut": lambda path, other: path.write_bytes(path.read_bytes()[:-9]),
    "changed": lambda path, other: path.write_bytes(path.read_bytes().replace(b"1", b"2")),
    "swapped": lambda path, other: path.write_bytes(other),
    "a folder": lambda path, other: path.unlink() or path.mkdir(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_a_miss(judged, program, two_cases, cache_folder, damage):
    first = judged("prizes", program(RIGHT))
    entries = {path: path.read_bytes() for path in cache_folder.iterdir()}
    assert len(entries) == 3
    contents = list(entries.values())
    for path, other in zip(entries, contents[1:] + contents[:1]):
        DAMAGE[damage](path, other)
    again = judged("prizes", program(RIGHT))
    assert (first["verdict"], first["cases"]) == (again["verdict"], again["cases"]) == ("AC", 2)


@pytest.mark.parametrize(
    "name",
    [
        "prizes_prefers_input_txt.py",
        pytest.param("prizes.go", marks=needs("go")),
    ],
)
def test_no_cache_is_needed(judged, program, two_cases, monkeypatch, name):
    monkeypatch.setenv("XDG_CACHE_HOME", str(program("not a folder", "file")))
    assert judged("prizes", ROOT / "tests/programs" / name)["verdict"] == "AC"


def test_the_entries_that_went_unused_for_longest_make_room(monkeypatch, cache_folder):
    monkeypatch.setattr(cache, "LARGEST", 350_000)
    store = cache.Cache(cache.users_folder())
    for key in range(5):
        store.put(key, bytes(100_000))
        os.utime(cache_folder / cache.digest_of_key(key), (key, key))
    store.get(0)
    store.close()
    assert [key for key in range(5) if store.get(key)] == [0, 3, 4]


@needs("gcc")
def test_two_judges_share_a_cache(program, cache_folder):
    flood = '    while (n > 1000) printf("%999d", n);\n'
    file = program(C.replace("    for (int i", flood + "    for (int i", 1), "a.c")
    call = [*COMMAND, "judge", "prizes", file, "--seed", "0"]
    judges = [subprocess.Popen(call, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    first, second = (judge.communicate()[0].split("\n")[0] for judge in judges)
    assert first == second and first.startswith("OLE")


def test_the_last_failure_comes_first_until_it_is_mended(verdict):
    edges = len(cases.plan(problems.find("prizes"), 0))
    first, again = verdict(WRONG.read_text()), verdict(WRONG.read_text())
    assert first["cases"] > 1 == again["cases"] and "tried first" in again["notes"][0]
    assert all(first[key] == again[key] for key in ("input", "reason", "gen", "shrunk"))
    assert verdict(WRONG.read_text(), "--seed", 0)["cases"] == first["cases"]
    assert verdict(WRONG.read_text(), name="other.py")["cases"] == first["cases"]
    assert [verdict(RIGHT)["cases"] for _ in range(2)] == [edges + 1, edges]
