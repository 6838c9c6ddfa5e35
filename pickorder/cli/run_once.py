from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from pickorder.cli import streams, terminal
from pickorder.cli.judge_options import (
    add_program,
    add_rules_and_limits,
    add_sanitize,
    check_program,
    is_path,
    judge_options_of,
    package_options_of,
    require_packages,
    submission_of,
    task_of,
)
from pickorder.errors import Refusal
from pickorder.judging.verdict import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.judging.building.program import Submission
    from pickorder.judging.judge import Judge
    from pickorder.judging.tasks.task import GivenInput, Plan

SUMMARY = "run a program once, show all that it prints, and say whether that is right"
EXAMPLE = "run mine.py 1.in\n  pickorder run prizes mine.py"
EXAMPLE += "\n  pickorder run prizes case.in -- java Main"


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s [PROBLEM] PROGRAM [FILE] [options]\n"
        "       %(prog)s [PROBLEM] [FILE] [options] -- COMMAND..."
    )
    add_program(parser)
    about = "the input, or - for standard input (default: the case that it last failed)"
    parser.add_argument("file", metavar="FILE", nargs="?", help=about)
    add_rules_and_limits(parser)
    add_sanitize(parser)
    parser.set_defaults(seed=None, jobs=None)


def run(args: Namespace) -> int:
    require_packages("run", args.problem)
    from dataclasses import replace

    from pickorder.cli.signals import exit_on_signals
    from pickorder.cli.terminal import Relay
    from pickorder.judging.judge import open_judge
    from pickorder.judging.modes import for_run
    from pickorder.judging.reports import text

    check_program(args)
    is_after_stress = repeats_stress(args)
    given = test_of(args)
    with exit_on_signals(), ExitStack() as held, ExitStack() as waiting:
        bar = waiting.enter_context(terminal.progress_bar())
        relay = Relay(make_way=waiting.close)
        mode, options = for_run(relay.pass_on), judge_options_of(args)
        if is_after_stress:
            from pickorder.judging.stress.session import open_stress

            judge = held.enter_context(open_stress(package_options_of(args), options, mode))
        else:
            task = held.enter_context(task_of(args, args.problem, given, bar))
            judge = held.enter_context(open_judge(task, options, mode, bar))
        task, submission = judge.task, submission_of(args, judge.task)
        if not given:
            judge = replace(judge, plan=last_failure(judge, submission, is_after_stress))
        result = judge.result_of(submission, bar)
        relay.finish()
        if args.file is None and streams.has_redirected_input():
            result.notes.append("standard input was not read; for that, give - as FILE")
        (test,) = judge.plan
        has_answer = test.load(judge.batch).answer is not None
        terminal.show(text.lines_of_one_run(result, task, test.origin, has_answer), is_error=True)
    return streams.SUCCESS if result.verdict is Verdict.AC else streams.NEGATIVE


def repeats_stress(args: Namespace) -> bool:
    """Return whether the call means a case that `stress` has kept, and not one of `judge`'s.

    Raise Refusal if only a program is named, and neither has kept a case of it.
    """
    if args.names_problem or args.file is not None or not args.program:
        return False
    from pickorder.judging.results.last_failure import latest_task_key
    from pickorder.judging.stress.folder_task import FolderTask
    from pickorder.judging.tasks.packages.package_task import key_of

    if not (key := latest_task_key([FolderTask.key, key_of(os.curdir)], args.program)):
        said = "run needs a FILE, or - for standard input"
        raise Refusal(f"{said}: no failing case of this program is kept for the working folder")
    return key == FolderTask.key


def test_of(args: Namespace) -> Path | GivenInput | None:
    from pickorder.judging.tasks.task import GivenInput

    if args.file is None:
        return None
    if is_test_of_package(args):
        return Path(args.file)
    return GivenInput(streams.display_name(args.file), streams.read(args.file))


def is_test_of_package(args: Namespace) -> bool:
    """Return whether FILE is an input with an answer beside it, as `--tests` takes.

    A path that does not exist counts too, since it may lie inside the package's zip.
    """
    from pickorder.file_names import lies_in
    from pickorder.judging.tasks import finding
    from pickorder.judging.tasks.clutter import OWN_FILE

    if not is_path(args.problem) or args.file in ("", "-") or os.path.isdir(args.file):
        return False
    if not os.path.exists(args.file):
        return True
    answers = finding.with_answers(Path(args.file)).answers if os.path.isfile(args.file) else ()
    if not lies_in(Path(args.file), Path(args.problem)):
        # Outside the problem, an output.txt is more likely left from a run than an answer.
        answers = () if any(OWN_FILE.fullmatch(one.name) for one in answers) else answers
    return bool(answers) and not any(map(streams.is_output, answers))


def last_failure(judge: Judge, submission: Submission, is_after_stress: bool) -> Plan:
    from pickorder.judging.results.last_failure import LastFailure
    from pickorder.judging.tasks.task import Plan

    if test := LastFailure(judge.cache, judge.task, submission.given).recall(judge.plan):
        if is_after_stress:
            from pickorder.judging.stress.session import check_kept_answer

            check_kept_answer(judge, submission)
        return Plan([test], judge.plan.notes)
    raise Refusal(
        "run needs a FILE, or - for standard input: "
        "judge has kept no failing case of this program, for this problem and these rules. "
        "For a case that stress has found, leave PROBLEM out"
    )
