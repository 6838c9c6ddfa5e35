"""`pickorder judge`."""

import json
import signal
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from pickorder.cli import NEGATIVE, SUCCESS, files, streams, terminal
from pickorder.cli.streams import Refusal
from pickorder.explaining.page import Against, page
from pickorder.judging import report
from pickorder.judging.judge import Outcome, judge
from pickorder.judging.program import CompileError, command_for
from pickorder.judging.runner import CannotRun, Limits
from pickorder.judging.verdicts import Referee, Trial
from pickorder.problems import Problem


def run(args: Namespace) -> int:
    problem: Problem = args.problem
    if (args.program is None) == (not args.command):
        raise Refusal("judge needs either a PROGRAM, or a command after --")
    if args.save:
        files.make_folder(args.save)  # now, and not after a minute of judging
    limits = Limits(args.time_limit or problem.seconds, args.memory_limit or problem.megabytes)
    with exit_on_signals(), tempfile.TemporaryDirectory() as folder, terminal.progress_bar() as bar:
        try:
            command = args.command or command_for(args.program, Path(folder))
            outcome = judge(Referee(problem, args.contest, command, limits), args.seed, bar)
        except CompileError as error:
            outcome = Outcome("CE", compiler_messages=str(error))
        except CannotRun as error:
            raise Refusal(str(error)) from None

    saved: list[str] = []
    try:
        if args.save and outcome.failure:
            saved = save(problem, outcome.failure, args.save)
    finally:  # the verdict is worth having even if it cannot be saved
        if args.json:
            streams.write(json.dumps(report.facts(outcome, saved)) + "\n")
        else:
            terminal.show(report.lines(outcome, saved))
    return SUCCESS if outcome.verdict == "AC" else NEGATIVE


@contextmanager
def exit_on_signals() -> Iterator[None]:
    """Leave by an exception, which ends the program too: it is in a session of its own."""

    def leave(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    numbers = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]
    before = {s: signal.signal(s, leave) for s in numbers if signal.getsignal(s) == signal.SIG_DFL}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def save(problem: Problem, trial: Trial, folder: Path) -> list[str]:
    """Under the first number that is free, so that earlier counterexamples stay."""
    for number in count(1):
        paths = [folder / f"{problem.name}-{number}{end}" for end in (".in", ".ans", ".html")]
        if not any(map(files.is_taken, paths)):
            break
    against = Against("the program's output", trial.mistake) if trial.mistake else None
    replay = page(problem, trial.story, paths[0].name, against)
    for path, content in zip(paths, (trial.input, trial.expected, replay)):
        files.save(path, content)
    return [str(path) for path in paths]
