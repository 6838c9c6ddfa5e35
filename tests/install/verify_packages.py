"""Our packages, default validator, scores and interactions agree with problemtools."""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import problemtools
import pytest
from interactive import DOUBLES, PRECEDENCE
from packages import write_files
from scored import LEGACY_RULES, OBEYS, OTHER_RULES
from support import NAMES

from pickorder.exporting import package
from pickorder.judging.tasks.checkers import tokens
from pickorder.problems import RULES, cases

PARTS = ["config", "data", "validators", "submissions", "graders"]  # the statement needs TeX
WHOLE = "sticks", "statement"


def one_of_each_kind(problem, seed):
    shaped = cases.of_every_shape(problem, [12], seed)
    return cases.edge_cases(problem)[:3] + shaped + cases.large_cases(problem, seed)[:1]


@pytest.mark.parametrize("name", NAMES[::-1])  # the slowest first
@pytest.mark.parametrize("rules", RULES)
def test_verifyproblem_finds_no_error(cli, tmp_path, monkeypatch, name, rules):
    """Each test starts PyPy several times, so only one package has all its hundreds of tests."""
    if (name, rules) != WHOLE:
        monkeypatch.setattr(package, "secret_tests", one_of_each_kind)
    assert cli("export", name, tmp_path / name, "--rules", rules).code == 0
    command = [sys.executable, "-m", "problemtools.verifyproblem", tmp_path / name, "-p", *PARTS]
    result = subprocess.run(command, capture_output=True, text=True)
    report = result.stdout + result.stderr
    assert result.returncode == 0 and "tested: 0 errors" in report, report
    assert re.findall("WARNING.*", report) == ["WARNING License is 'unknown'"]


def by_problemtools(*packages):
    """Return each submission's groups, with their verdicts and scores."""
    script = Path(__file__).with_name("by_problemtools.py")
    command = [sys.executable, script, *packages, "-t", "1", "-p", "submissions"]
    out = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return json.loads(out.splitlines()[-1].replace("RTE", "RE"))


def test_scores_agree_with_problemtools(cli, tmp_path, no_timings):
    """It has only the legacy rules, which it applies to the newer format's drafts too."""
    draft = OTHER_RULES["a draft with the legacy keys"]
    rules = dict(enumerate([*LEGACY_RULES.values(), draft]))
    names = {at: f"wrong_answer/obeys{at}.py" for at in rules}
    for at, rule in rules.items():
        write_files(tmp_path / f"p{at}", rule.files | {f"submissions/{names[at]}": OBEYS})
    theirs = by_problemtools(*(tmp_path / f"p{at}" for at in rules))
    for at in rules:
        package, groups = tmp_path / f"p{at}", theirs[names[at]]
        ours = json.loads(cli("judge", package, package / "submissions" / names[at], "--json").out)
        assert ours["score"] == pytest.approx(groups[""][1]), rules[at]
        assert groups[""][0] == "AC" or ours["verdict"] not in ("AC", "PAC"), rules[at]
        for one in ours["groups"]:
            verdict = "AC" if one["verdict"] == "PAC" else one["verdict"]
            their_verdict, score = groups.get(one["name"], [None, 0])
            assert verdict == their_verdict, rules[at]
            # We show no points for a sample that does not count.
            assert one["score"] == pytest.approx(score) or not one["max_score"], rules[at]


def test_interactive_verdicts_agree_with_problemtools(tmp_path, monkeypatch):
    """The end-to-end tests hold pickorder to the same table."""
    # Problemtools passes this variable on, and it would cure the missing flush.
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    programs = {f"wrong_answer/p{at}.py": pair for at, pair in enumerate(PRECEDENCE.values())}
    files = {f"submissions/{name}": source for name, (source, _) in programs.items()}
    theirs = by_problemtools(write_files(tmp_path / "doubles", DOUBLES | files))
    assert {name: groups[""][0] for name, groups in theirs.items()} == {
        name: verdict for name, (_, verdict) in programs.items()
    }


WORDS = ["yes", "Yes", "YES", "no", "é", "É", "nan", "NaN", "inf", "-inf", "1_0", "1,5", "-", "."]
NUMBERS = ["0", "-0", "0.0", "1", "+1", "1.", "1.0", "01", "1e0", "1.001", ".999", "1.1"]
NUMBERS += ["100", "1E2", "100.05", "100.2", "-100", "1e-9", "1e999"]
SPACES = [" ", " ", " ", "\n", "\n", "  ", "\r\n", "\t", "\v", "\f", "\xa0", "\x1c"]
FLAGS = [
    [[], ["case_sensitive"]],
    [[], [], ["space_change_sensitive"]],
    [[], ["float_absolute_tolerance", "0.1"], ["float_tolerance", "1e-3"]],
    [[], ["float_relative_tolerance", "0.001"], ["float_relative_tolerance", "0"]],
]


def answer_and_output(dice):
    """Gaps and tokens in turn, of which the output has a few changed, dropped or added."""
    kinds = [[*SPACES, *[""] * 9], *[dice.choice([WORDS, NUMBERS]), SPACES] * dice.randrange(4)]
    answer = [dice.choice(kind) for kind in kinds]
    output = [dice.choice(kind) if dice.random() < 0.3 else old for kind, old in zip(kinds, answer)]
    output = [old.swapcase() if dice.random() < 0.3 else old for old in output]
    output = dice.choice([output, output, output, output[:-1], output[:-2], [*output, "1"]])
    return "".join(answer).encode(), "".join(output).encode()


def test_the_default_validator_agrees_with_that_of_problemtools(tmp_path):
    theirs = Path(problemtools.__file__).parent / "support/default_validator"
    dice, file, verdicts = random.Random(1), tmp_path / "answer", Counter()
    for _ in range(10_000):
        answer, output = answer_and_output(dice)
        flags = [flag for choices in FLAGS for flag in dice.choice(choices)]
        file.write_bytes(answer)
        code = subprocess.run([theirs, file, file, tmp_path, *flags], input=output).returncode
        mistake = tokens.first_mistake(output, answer, tokens.compare_options(flags))
        assert code == (43 if mistake else 42), (answer, output, flags)
        verdicts[code] += answer.split() != output.split()
    assert min(verdicts[42], verdicts[43]) > 100
