"""A problem that the user brings: its tests, its limits, its report, and what is refused."""

import csv
import json
import shutil
import tracemalloc

import pytest
from packages import ADDS, ECHOES, NEWER, SUMS, pair, write_files, write_zip
from support import linux_only, marked, needs

from pickorder.judging import accepted
from pickorder.judging.system import sandbox

OFF_BY_ONE = ADDS.replace("print(", "print(1 + ")
NO_TESTS = {name: None for name in SUMS if name.startswith("data")}
PLAIN = dict.fromkeys(SUMS)


def test_a_right_program(cli, package, program):
    code, out, _ = cli("judge", package(), program(ADDS))
    assert code == 0 and out.startswith("AC: accepted on all 2 cases (at most ")
    assert len(out.splitlines()) == 2


def test_a_slow_program_is_told_the_limits(cli, package, program, hurried, no_timings):
    out = cli("judge", package(), program("hang()")).out
    assert "\nLimits: 5 s of CPU time and 1024 MB, for P" in out
    assert ", as on Kattis. The time limit is from .timelimit.\n" in out


def test_samples_come_first_and_then_the_smallest_input(judged, package, program):
    files = pair("data/sample/10", "5 5 5 5 5 5 5\n", "35") | pair("data/sample/2", "7 7\n", "14")
    files |= pair("data/secret/z/deep/tiny", "9\n", "9") | pair("data/secret/a", "40 2\n", "42")
    order = ["sample/1", "sample/2", "sample/10", "secret/z/deep/tiny", "secret/a", "secret/big"]
    for at, total in enumerate([3, 14, 35, 9, 42, 3000]):
        source = f"t = sum(map(int, input().split()))\nprint(t + (t == {total}))"
        result = judged(package(files), program(source, f"{at}.py"))
        assert (result["cases"], result["file"]) == (at + 1, f"sums/data/{order[at]}.in")


def test_the_report_and_the_saved_case(cli, package, program, tmp_path):
    code, out, _ = cli("judge", package(), program(OFF_BY_ONE), "--save", "found")
    assert code == 1 and out.startswith("WA: wrong answer on case 1, sums/data/sample/1.in\n")
    assert (
        'Input:\n  1 2\nExpected:\n  3\nGot:\n  4\nReason:\n  line 1: expected "3", but got "4"'
        in out
    )
    saved = {file.name: file.read_text() for file in (tmp_path / "found").iterdir()}
    assert saved == {"sums-1.in": "1 2\n", "sums-1.ans": "3\n"}
    assert "on 1 case (" in cli("judge", "sums", program(ADDS), "--tests", "found").out


def test_a_long_case_is_shown_by_its_start_and_around_the_fault(cli, package, program):
    lines = "".join(f"{number}\n" for number in range(1, 1001))
    given = package(NO_TESTS | pair("data/secret/1", lines, lines))
    out = cli("judge", given, program(ECHOES.replace("read()", "read().replace('700', '0')"))).out
    assert "Input:\n  1\n  2\n  3\n  4\n  5\n  (995 more lines)\n" in out
    assert "  699  699       699\n  >   700  700       0\n" in out and "line 700, after" in out


def test_the_last_failure_is_tried_first_as_it_is_now(judged, package, program, tmp_path):
    given, file = package(), program("print(min(99, sum(map(int, input().split()))))")
    assert [judged(given, file)["cases"] for _ in range(2)] == [2, 1]
    write_files(tmp_path / given, pair("data/secret/big", "9 9\n", "18\n"))
    result = judged(given, file)
    assert (result["cases"], result["verdict"]) == (2, "AC")


@needs("g++")
def test_a_crash_gets_its_line_and_sanitizers_find_luck(judged, package, program):
    source = "#include <cstdio>\nint main() {\nint a[2];\nint n = 0, t = 0, v;\n"
    source += 'while (scanf("%d", &v) > 0) a[n++] = v, t += v;\nvolatile int at = n, x;\n'
    source += 'x = a[at]; // HERE\nprintf("%d", t);\n}'
    assert judged(package(), program(source, "a.cpp"))["verdict"] == "AC"
    result = judged("sums", program(source, "a.cpp"), "--sanitize")
    assert (result["verdict"], result["finding"]["line"]) == ("RE", marked(source)[0])


@pytest.mark.parametrize(
    ("source", "given", "answer", "kinds"),
    [
        ("input('Your word? ')\nprint('yes')", "a\n", "yes\n", ["prompt"]),
        ("input()\nprint(['ab', 'cd'])", "a\n", "ab cd\n", ["separators"]),
        ("input()\nprint('impossible')", "a\n", "5\n", []),
        ("input()\nprint('no')", "a\n", "yes\n", []),
        ("input()\nprint('yes')\nprint('no way')", "a\n", "yes\n", []),
        ("print(f'Sum: {input()}')", "1\n", "1\n", ["prompt"]),
        ("print('Hello')", "1\n", "Goodbye\n", []),
    ],
)
def test_hints_where_answers_have_words(judged, package, program, source, given, answer, kinds):
    result = judged(package(NO_TESTS | pair("data/secret/1", given, answer)), program(source))
    assert result["verdict"] == "WA" and [hint["kind"] for hint in result["hints"]] == kinds


def test_a_program_that_never_reads(judged, package, program):
    (hint,) = judged(package(), program("print(3)"))["hints"]
    assert hint["kind"] == "unread_input"


def test_a_built_in_name_wins_over_a_folder(judged, package, program):
    package(name="cards")
    assert judged("./cards", program(ADDS))["verdict"] == "AC"
    assert judged("cards", program(ADDS), "--seed", 0)["like"] == "baekjoon"


def test_the_memory_and_the_output_limit(judged, package, program):
    given = package({"problem.yaml": "limits: {memory: 150, output: 1}"})
    result = judged(given, program("a = b'x' * 200 * 2**20\n" + ADDS))
    assert (result["verdict"], result["memory_limit"]) == ("MLE", 150)
    assert judged(given, program(ADDS + "print(' ' * 10**6)"))["verdict"] == "AC"
    assert judged(given, program(ADDS + "print(' ' * 2**20)"))["reason"].endswith("than 1 MB")


def test_the_default_output_limit_has_room_for_the_answer(judged, package, program):
    assert judged(package(), program(ADDS + "print(' ' * 2**23)"))["verdict"] == "OLE"
    long = package(NO_TESTS | pair("data/secret/1", "", "x" * 9 * 2**20), name="long")
    assert judged(long, program("print('x' * 9 * 2**20)"))["verdict"] == "AC"


@needs("echo")
def test_the_tests_stay_on_the_disk(judged, package):
    inputs = {f"data/secret/{n}.in": b"x" * 4_000_000 for n in range(20)}
    given = package(NO_TESTS | inputs | {f"data/secret/{n}.ans": "0" for n in range(20)})
    judged(given, "--", "echo", "0")  # so that the imports are not counted
    tracemalloc.start()
    try:
        assert judged(given, "--jobs", 8, "--", "echo", "0")["cases"] == 20
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


INI = {"domjudge-problem.ini": "name='Sums'\r\ntimelimit = '2.5' ; by the jury\r\n"}


@pytest.mark.parametrize(
    ("files", "options", "seconds", "source"),
    [
        ({"problem.yaml": NEWER + "limits: {time_limit: 1.5}"} | INI, [], 1.5, "problem.yaml"),
        (INI, [], 2.5, "domjudge-problem.ini"),
        ({".timelimit": "3\r\n".encode("utf-16")}, [], 3, ".timelimit"),
        ({".timelimit": None}, [], 10, "the default"),
        (INI, ["--time-limit", 7], 7, "--time-limit"),
    ],
)
def test_a_stated_time_limit(judged, package, program, files, options, seconds, source):
    result = judged(package(files), program(ADDS), *options)
    assert result["time_limit"] == seconds and source in result["time_limit_source"]


@pytest.mark.parametrize(
    ("settings", "seconds"),
    [
        ("", 7),
        ("limits: {time_multiplier: 1.2}", 2),
        (NEWER, 3),
        (NEWER + "limits: {time_resolution: 0.1}", 2.5),
        (NEWER + "limits: {time_resolution: 0.5, time_multipliers: {ac_to_time_limit: 3}}", 4),
    ],
)
def test_a_derived_time_limit(judged, package, program, monkeypatch, settings, seconds):
    times = {"quick.py": 0.1, "slow.py": 1.23, "slower.py": 9.0}
    monkeypatch.setattr(
        accepted, "timed", lambda *args: accepted.SolutionResult(times[args[2].path.name])
    )
    files = {f"submissions/accepted/{name}": ADDS for name in times}
    files["submissions/submissions.yaml"] = "'*/{x,slower}.py': {use_for_time_limit: False}"
    result = judged(package(files | {".timelimit": None, "problem.yaml": settings}), program(ADDS))
    assert result["time_limit"] == seconds and "(slow.py, 1.23 s)" in result["time_limit_source"]


@pytest.mark.usefixtures("one_core")
def test_accepted_solutions_are_timed_once_and_untidy_ones_are_left_out(
    judged, package, program, tmp_path
):
    runs = tmp_path / "runs"
    busy = f"import time\nopen({str(runs)!r}, 'a').write('.')\n"
    busy += "while time.process_time() < 0.5: pass\n" + ADDS
    solutions = {"busy/main.py": "import work", "busy/work.py": busy, "a.out": b"\x7fELF"}
    solutions |= {"old.py": "print 3", "wrong.py": OFF_BY_ONE, "a.rb": "", "a.py~": ""}
    files = {f"submissions/accepted/{name}": text for name, text in solutions.items()}
    given = package(files | {".timelimit": None})
    for _ in range(2):
        result = judged(given, program(ADDS))
        assert result["time_limit"] >= 3 and "(busy, " in result["time_limit_source"]
        assert runs.read_text() == ".."
    (note,) = [note for note in result["notes"] if "could not be timed" in note]
    assert "old.py (it does not build); wrong.py (it fails on sample/1.in)" in note
    assert "a.rb" in note and "a.out" not in note
    write_files(tmp_path / given, pair("data/secret/new", "1\n", "1\n"))
    judged(given, program(ADDS))
    assert runs.read_text() == "....."


@needs("gcc")
def test_a_toolchain_that_was_missing_is_not_remembered(judged, package, program, monkeypatch):
    source = (
        '#include <stdio.h>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); }'
    )
    given, which = package({".timelimit": None, "submissions/accepted/a.c": source}), shutil.which
    with monkeypatch.context() as missing:
        missing.setattr(shutil, "which", lambda name: which(name) if "py" in name else None)
        assert judged(given, program(ADDS))["time_limit"] == 10
    assert "(a.c, " in judged(given, program(ADDS))["time_limit_source"]


@linux_only
def test_flags_do_not_depend_on_how_a_path_is_spelt(cli, package, tmp_path):
    files = {"data/sample/testdata.yaml": "output_validator_flags: float_tolerance 0.5"}
    (tmp_path / "link").symlink_to(package(files))
    assert cli("check", "link", "sums/data/sample/1.in", "-", stdin="3.25").code == 0


LOOSE, TIGHT = "float_tolerance 0.5", "float_tolerance 0"


@pytest.mark.parametrize(
    ("files", "is_loose"),
    [
        ({"problem.yaml": f"validator_flags: {LOOSE}"}, True),
        ({"data/testdata.yaml": f"output_validator_flags: {LOOSE}"}, True),
        ({"data/secret/other/testdata.yaml": f"output_validator_flags: {LOOSE}"}, False),
        ({"data/secret/testdata.yaml": f"output_validator_flags: {LOOSE}", "data/secret/g/testdata.yaml": "on_reject: break"}, True),
        ({"data/secret/testdata.yaml": f"output_validator_flags: {LOOSE}", "data/secret/g/testdata.yaml": "output_validator_flags: ''"}, False),
        ({"problem.yaml": f"validator_flags: {LOOSE}", "data/secret/g/testdata.yaml": "output_validator_flags: case_sensitive"}, True),
        ({"problem.yaml": f"validator_flags: {LOOSE}", "data/secret/g/testdata.yaml": f"output_validator_flags: {TIGHT}"}, False),
        ({"problem.yaml": NEWER, "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 5.0e-1]"}, True),
        ({"problem.yaml": NEWER, "data/secret/g/test_group.yaml": "output_validator_args: [float_tolerance, 0.5]", "data/secret/g/1.yaml": "output_validator_args: []"}, False),
        ({"problem.yaml": NEWER, "data/secret/g/test_group.yaml": "output_validator_args: [float_tolerance, 0.5]", "data/secret/g/1.yaml": "hint: none"}, True),
    ],
)  # fmt: skip
def test_flags_by_group(cli, package, files, is_loose):
    given = package(files | pair("data/secret/g/1", "1 1\n", "2\n"))
    result = cli("check", given, "sums/data/secret/g/1.in", "-", stdin="2.25")
    assert result.code == (0 if is_loose else 1)


def test_check(cli, package, tmp_path):
    call = "check", package(), "sums/data/sample/1.in", "-"
    assert cli(*call, stdin="3") == (0, "correct\n", "")
    assert cli(*call, stdin="4") == (1, 'line 1: expected "3", but got "4"\n', "")
    assert cli(*call, stdin="3\r\n".encode("utf-16")).out.startswith("correct\nnote: ")
    write_files(tmp_path, {"mine.in": "4 4", "mine.out": "8", "alone.in": "1"})
    assert cli("check", "sums", "mine.in", "-", stdin="8").code == 0
    assert "alone.in: this input has no answer" in cli("check", "sums", "alone.in", "mine.out").err
    assert "has to be a file" in cli("check", "sums", "-", "mine.out").err
    write_zip(tmp_path / "z.zip", SUMS)
    assert cli("check", "z.zip", "z.zip/data/sample/1.in", "-", stdin="3").code == 0


def test_a_plain_folder(judged, package, program):
    files = {"test/sample-1.in": "10 20\n", "test/sample-1.out": "30\n", "main.py": ADDS}
    files |= {"a.in": "1\n", "a.out": b"\x7fELF", "a.ans": "1", ".venv/x.in": "", "MANIFEST.in": ""}
    given = package(PLAIN | files)
    assert judged(given, program(ADDS))["cases"] == 2
    assert judged(given, program(OFF_BY_ONE))["file"] == "sums/test/sample-1.in"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_tests_as_windows_saves_them(judged, package, program, encoding):
    files = pair("1", "ab\r\ncd\r\n".encode(encoding), "6\r\n".encode(encoding))
    files |= {"2.IN": ("x" * 9000 + "\r\n").encode(encoding), "2.ans": "9001"}
    source = "import sys\nprint(len(sys.stdin.buffer.read()))"
    assert judged(package(PLAIN | files), program(source))["verdict"] == "AC"


def test_strays_are_no_reason_to_refuse(judged, package, program):
    names = "data/secret/big.in~ data/secret/.#big.in data/secret/big.desc"
    names += " data/gen.py data/invalid_input/1.in data/bad/1.in include/.gitkeep check"
    names += " output_validators/README generators/1.in include/cpp/.gitkeep include/README"
    files = dict.fromkeys(names.split(), b"\xff\0")
    files["problem.yaml"] = "\ufeffunknown: 1\nlimits:\nconstants: {n: 5}\ntype: pass-fail"
    result = judged(package(files), program(ADDS))
    assert (result["verdict"], result["cases"]) == ("AC", 2)
    assert "problem.yaml has keys that mean nothing: unknown" in result["notes"]


@linux_only
def test_a_group_that_is_a_link_to_another(judged, package, program, tmp_path):
    given = package(pair("data/secret/a/1", "1", "1"))
    (tmp_path / "sums/data/secret/b").symlink_to("a")
    (tmp_path / "sums/data/secret/a/up").symlink_to("..")
    assert judged(given, program(ADDS))["cases"] == 4


@linux_only
def test_folders_that_all_link_to_each_other(judged, package, program, tmp_path):
    given = package(NO_TESTS | pair("data/secret/0/1", "1", "1"))
    for one in range(9):
        (folder := tmp_path / f"sums/data/secret/{one}").mkdir(exist_ok=True)
        for other in range(9):
            (folder / f"to{other}").symlink_to(f"../{other}")
    assert judged(given, program(ADDS))["cases"] == 9  # by its own name, and from each other folder


REFUSED = [
    ({"problem.yaml": "validation: custom interactive"}, "there is no output validator here"),
    ({"problem.yaml": NEWER + "type: [pass-fail, multi-pass]"}, "support multi-pass problems"),
    ({"problem.yaml": NEWER + "type: submit-answer"}, "support submit-answer problems"),
    ({"problem.yaml": "problem_format_version: 2031-01"}, 'the format "2031-01"'),
    ({"include/python3/helper.py": ""}, "sums/include: pickorder does not support"),
    ({"static_validator/check.py": ""}, "a static validator"),
    ({"problem.yaml": NEWER, "data/secret/big.yaml": "args: [a]"}, "big.yaml: pickorder does not support arguments"),
    ({"problem.yaml": NEWER, "data/secret/big.yaml": "output_validator_args: []", "data/secret/test_group.yaml": "args: [a]"}, "(args)"),
    ({"data/secret/big.files/x.in": ""}, "big.files: pickorder does not support"),
    ({"data/testdata.yaml": "grading: custom"}, "a custom grader"),
    ({"data/testdata.yaml": "grader_flags: first_error ignore_sample"}, "ignore_sample"),
    ({"domjudge-problem.ini": "special_compare = float"}, "special_compare"),
    ({"problem.yaml": NEWER + "constants: {e: 1}", "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '{{e}}']"}, "constants in flags, such as {{e}}"),
    ({"problem.yaml": NEWER + "constants: {e: 1}", "output_validator/a.py": "{{e.value}}"}, "a.py: pickorder does not support constants"),
    ({"problem.yaml": "validation: custom"}, "there is no output validator here"),
    ({"problem.yaml": NEWER, "output_validator/a.rb": ""}, "pickorder lacks its language"),
    ({"problem.yaml": "validator_flags: float_tolerance"}, "problem.yaml: float_tolerance must be followed by a number"),
    ({"data/secret/testdata.yaml": "output_validator_flags: any_order"}, 'testdata.yaml: the default validator has no flag "any_order"'),
    ({"data/secret/testdata.yaml": "output_validator_flags: {name: a}"}, "flags for a validator by its name"),
    ({"data/secret/testdata.yaml": "output_validator_flags: [[a]]"}, "output_validator_flags must be a text"),
    ({"problem.yaml": 'validator_flags: "a\\0"'}, "a flag has a NUL"),
    ({"problem.yaml": "limits: {output: 1e308}"}, "from 0.001 to 1000000"),
    ({"problem.yaml": "name: a\nlimits: [\n"}, "problem.yaml:3: this is not YAML"),
    ({"problem.yaml": b"\0\1\2\3\4"}, "problem.yaml: this is not YAML"),
    ({"problem.yaml": None, "problem.yml": ""}, "has to be problem.yaml"),
    ({"problem.yaml": "just words"}, "`key: value`"),
    ({"problem.yaml": "limits: 5"}, "limits must have keys below it"),
    ({"problem.yaml": "limits: {memory: 1 GB}"}, 'limits.memory is "1 GB", but must be a number'),
    ({".timelimit": "-1"}, '.timelimit: it says "-1"'),
    ({"data/secret/more.in": ""}, "sums/data/secret/more.in: this input has no answer"),
    (PLAIN | pair("1", "", "") | {"2.in": ""}, "sums/2.in: this input has no answer"),
    (NO_TESTS | {"generators/1.in": ""}, "no input with its answer was found here"),
    (PLAIN | {f"{one}/{name}": text for one in "pq" for name, text in SUMS.items()}, "give one, such as sums/p"),
]  # fmt: skip


@pytest.mark.parametrize(("files", "said"), REFUSED, ids=range(len(REFUSED)))
def test_what_is_refused_before_any_run(cli, package, program, tmp_path, files, said):
    file = program(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for command in "judge", "grade":
        code, out, err = cli(command, package(files), file)
        assert (code, out) == (2, "") and said in err and not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "call",
    [
        "judge sums a.py --rules statement",
        "judge sums a.py --seed 0",
        "grade sums a.py --rules contest",
        "check sums a.in a.out --extended",
    ],
)
def test_options_that_mean_nothing_for_a_package(cli, package, call):
    package()
    code, _, err = cli(*call.split())
    assert code == 2 and "means nothing for a package" in err


def test_what_is_no_package(cli, package, program):
    assert "only run, judge, grade and check take" in cli("solve", package()).err
    assert "a part of the package" in cli("judge", "sums/data/secret", program(ADDS)).err
    assert "nor a folder or a zip" in cli("judge", "absent", program(ADDS)).err
    assert (
        "neither a folder nor a whole zip" in cli("judge", program("", "a.zip"), program(ADDS)).err
    )


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ("languages: [cpp, java]", "CE"),
        ("languages: python3", "AC"),
        ("languages: all", "AC"),
        ("limits: {code: 1}", "CE"),
        ("limits: {code: 2}", "AC"),
    ],
)
def test_programs_that_the_problem_does_not_take(judged, package, program, settings, verdict):
    given = package({"problem.yaml": NEWER + settings})
    assert judged(given, program(ADDS + "#" * 1024))["verdict"] == verdict


@pytest.mark.usefixtures("one_core", "no_timings")
def test_grade_gives_each_group_its_own_verdict(cli, package, tmp_path):
    files = pair("data/secret/a;=x/1", "5\n", "5") | pair("data/secret/b/c/1", "6 1\n", "7")
    stuck = "t = sum(map(int, input().split()))\nwhile t == 5: pass\nprint(t + (t == 3000))"
    write_files(tmp_path / "class", {"right.py": ADDS, "stuck.py": stuck})
    words = "class", "--time-limit", 0.7, "--json", "--csv", "marks.csv", "--save", "back"
    code, out, err = cli("grade", package(files), *words)
    groups = ["sample", "secret", "secret/a;=x", "secret/b/c"]
    right, stuck = map(json.loads, out.splitlines())
    assert code == 1 and "Limits: 0.7 s of CPU time and 1024 MB, as on Kattis\n" in err
    assert [right[group] for group in groups] == ["AC"] * 4
    assert [stuck[group] for group in groups] == ["AC", "WA", "TLE", "AC"]
    assert stuck["reason"].startswith("on secret/a;=x/1.in, ")
    with open("marks.csv", encoding="utf-8-sig") as file:
        assert next(csv.reader(file))[3:7] == ["sample", "secret", "secret/a;'=x", "secret/b/c"]


@linux_only
@needs("bwrap")
@pytest.mark.parametrize("has_sandbox", [True, False])
@pytest.mark.parametrize("form", ["folder", "zip", "link"])
def test_no_submission_sees_the_answers(cli, package, tmp_path, monkeypatch, form, has_sandbox):
    # As if the package lay in /opt, where a program can read all that is not hidden on purpose.
    monkeypatch.setattr(sandbox, "SYSTEM", f"{sandbox.SYSTEM} {tmp_path}")
    if not has_sandbox:
        which = shutil.which
        monkeypatch.setattr(shutil, "which", lambda name: None if name == "bwrap" else which(name))
    given, secret = package(), tmp_path / "sums/data/sample/1.ans"
    if form == "zip":
        given = secret = write_zip(tmp_path / "sums.zip", SUMS)
    if form == "link":
        link, secret = secret, secret.rename(tmp_path / "elsewhere")
        link.symlink_to(secret)
    source = f"assert open({str(secret)!r}, 'rb').read()\n{ADDS}"
    write_files(tmp_path / "class", {"peeks.py": source, "right.py": ADDS})
    rows = map(json.loads, cli("grade", given, "class", "--json").out.splitlines())
    assert [row["verdict"] for row in rows] == ["RE" if has_sandbox else "AC", "AC"]
