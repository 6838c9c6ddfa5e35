"""A precompiled header saves time, and changes no verdict and no message."""

import os
import subprocess
from pathlib import Path

import pytest
from packages import pair, write_files
from support import COMMAND, linux_only, needs, until

from pickorder.judging.building import header_maker, headers
from pickorder.judging.building.builds import Build
from pickorder.judging.building.languages import c_header

pytestmark = [linux_only, needs("g++"), pytest.mark.xdist_group("precompiled")]

INCLUDE = "#include <bits/stdc++.h>\n"
MAIN = "int main() { long a, b; std::cin >> a >> b; %s; std::cout << a + b << '\\n'; }\n"
RIGHT = INCLUDE + MAIN % ""
GCC = "g++ 12.2.0 Free Software Foundation"


def ready(cache):
    return list(cache.glob(f"headers/*/{header_maker.CONTENTS}"))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A cache, in which the first judge has left a header to be made."""
    home = tmp_path_factory.mktemp("precompiled")
    folder = write_files(home / "first", pair("1", "1 2\n", "3\n") | {"a.cpp": RIGHT})
    variables = {**os.environ, "XDG_CACHE_HOME": str(home)}
    subprocess.run([*COMMAND, "judge", "a.cpp"], cwd=folder, env=variables, check=True)
    assert not ready(home / "pickorder"), "the first verdict has waited for the header"
    # It has the lowest priority, so other tests can hold it up for long.
    until(lambda: ready(home / "pickorder"), seconds=600)
    return home


@pytest.fixture
def compilations(launches):
    """Say of each compilation so far whether it had a precompiled header."""
    return lambda: ["-fpch-preprocess" in one.command for one in launches if "-lm" in one.command]


@pytest.fixture
def judge(home, monkeypatch, folder, judged):
    monkeypatch.setenv("XDG_CACHE_HOME", str(home))
    monkeypatch.chdir(folder(pair("1", "1 2\n", "3\n")))

    def call(source, *options):
        Path("a.cpp").write_text(source)
        return judged("a.cpp", "--tests", ".", *options)

    return call


def test_the_compiler_takes_the_header(judge, launches, compilations, detached):
    assert judge(RIGHT)["verdict"] == "AC" and (compilations(), detached) == ([True], [])
    command = next(launch.command for launch in launches if "-lm" in launch.command)
    words = [*command[: command.index("-o")], "-H", "-fsyntax-only"]
    assert subprocess.run(words, capture_output=True, text=True).stderr.startswith("! ")
    assert judge(RIGHT)["verdict"] == "AC" and compilations() == [True]
    assert judge(RIGHT.replace("a + b", "a - b"))["verdict"] == "WA"


SOURCES = {
    "macro above": ("#define _GLIBCXX_DEBUG\n" + INCLUDE + MAIN % "std::vector<int>(1)[1]", "RE"),
    "no assertions": ("#define NDEBUG\n" + INCLUDE + MAIN % "assert(a > b)", "AC"),
    "assertions": (INCLUDE + "#define NDEBUG\n" + MAIN % "assert(a > b)", "RE"),
    "pragma above": ('#pragma GCC optimize("O3")\n' + RIGHT, "AC"),
    "twice": (INCLUDE + RIGHT, "AC"),
    "error in the library": (INCLUDE + MAIN % "std::set<std::complex<int>>().insert(1)", "CE"),
    "warning in the library": (INCLUDE + MAIN % "int c; std::cout << std::abs(c) << 1", "WA"),
}


@pytest.mark.parametrize("source, verdict", SOURCES.values(), ids=SOURCES)
def test_the_result_is_as_without_it(judge, monkeypatch, source, verdict):
    keys = "verdict", "reason", "warnings", "hints", "finding", "notes"
    first = judge(source)
    monkeypatch.setattr(Build, "precompiled", None)
    second = judge(source)
    assert first["verdict"] == verdict
    if verdict == "WA":  # What it prints has no defined value.
        keys = "verdict", "warnings"
        assert first["warnings"]
    assert [first.get(key) for key in keys] == [second.get(key) for key in keys]


@needs("bwrap")
def test_a_source_for_another_standard_gets_that_standards_header(
    cli, folder, compilations, one_core
):
    newer = INCLUDE + MAIN % 'a += std::string().contains("x")'
    sources = {f"{number}.cpp": f"{newer}int a{number};" for number in range(4)}
    tests = folder(pair("1", "1 2\n", "3\n"))
    assert cli("grade", tests, folder(sources, "class")).code == 0
    assert True in compilations()


def test_the_users_own_header_of_that_name_wins(judge):
    write_files(Path(), {"bits/stdc++.h": "#include <iostream>\nconst int mine = 0;\n"})
    assert judge('#include "bits/stdc++.h"\n' + MAIN % "a += mine")["verdict"] == "AC"


def test_an_outdated_header_is_not_used_and_is_made_again(
    judge, monkeypatch, compilations, detached
):
    monkeypatch.setattr(header_maker, "stamps", lambda files: "changed")
    assert judge(RIGHT + "int other;")["verdict"] == "AC" and compilations() == [False]
    assert len(detached) == 1


@pytest.mark.parametrize(
    "source, flags, applies",
    [
        (f"\ufeff// mine\n/* a\n * b */\n\n {INCLUDE}", ["/usr/bin/g++", "-DLOCAL", "-Wall"], True),
        ('# include"bits/stdc++.h"', [], True),
        (f"#define int long\n{INCLUDE}", [], False),
        (f"#include <vector>\n{INCLUDE}", [], False),
        (f"/* a */ int x; /* b */\n{INCLUDE}", [], False),
        (INCLUDE, ["-include", "mine.h"], False),
        (INCLUDE, ["@flags.txt"], False),
    ],
)
def test_it_is_only_for_an_include_that_comes_first(source, flags, applies):
    assert c_header.applies(source, flags, GCC) == applies
    assert not c_header.applies(source, flags, "clang version 14.0.6")


def test_headers_crowd_out_only_each_other(tmp_path):
    for age in range(header_maker.MOST_KEPT + 2):
        (tmp_path / str(age)).mkdir()
        os.utime(tmp_path / str(age), (1000 - age, 1000 - age))
    header_maker.make_room(tmp_path / "new")
    assert sorted(os.listdir(tmp_path)) == ["0", "1", "2", "3", "4"]


def test_a_nearly_full_disk_gets_no_header(judge, monkeypatch, detached):
    assert judge(RIGHT, "--sanitize")["verdict"] == "AC" and len(detached) == 1
    monkeypatch.setattr(headers, "LEFT_FREE", 2**62)
    assert judge(RIGHT + "int other;", "--sanitize")["verdict"] == "AC" and len(detached) == 1


@needs("bwrap")
def test_a_class_shares_one_header_that_no_student_can_write(
    cli, folder, cache_folder, launches, compilations, one_core
):
    sources = {f"{number}.cpp": f"{RIGHT}int a{number};" for number in range(6)}
    tests = folder(pair("1", "1 2\n", "3\n"))
    assert cli("grade", tests, folder(sources, "class")).code == 0
    assert compilations()[0] is False and compilations()[-1] is True
    (contents,) = ready(cache_folder)
    for launch in (one for one in launches if "-fpch-preprocess" in one.command):
        assert contents.parent in launch.sandbox.readable
        assert not any(contents.is_relative_to(place) for place in launch.sandbox.writable)
