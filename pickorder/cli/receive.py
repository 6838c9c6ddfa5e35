from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from pickorder.cli import streams, terminal
from pickorder.cli.judge_options import require_packages
from pickorder.cli.values import path, port
from pickorder.errors import Refusal
from pickorder.judging.blocks import Verbatim
from pickorder.judging.system import shell
from pickorder.wording import counted, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.receiving.companion import SentProblem

SUMMARY = "save a problem's samples from the browser, with Competitive Companion"
EXAMPLE = "receive round"


def add_arguments(parser: ArgumentParser) -> None:
    about = "where each problem gets its folder (default: the working folder)"
    parser.add_argument("top", metavar="DIR", nargs="?", type=path, default=Path(), help=about)
    about = "a port that the extension sends to (default: a free one of its own)"
    parser.add_argument("--port", metavar="N", type=port, help=about)


def is_address(word: str) -> bool:
    return word.lower().startswith(("http:", "https:"))


def run(args: Namespace) -> int:
    require_packages("receive", os.curdir)
    if is_address(str(args.top)):
        raise Refusal("receive takes no address: leave it out, and open that page in your browser")

    from pickorder.cli.signals import exit_on_signals
    from pickorder.receiving.folders import save_problem
    from pickorder.receiving.server import PORTS, listening
    from pickorder.saving import check_writable, make_folder

    saved: list[tuple[SentProblem, Path]] = []
    arrived: Counter[str] = Counter()
    with exit_on_signals(), listening([args.port] if args.port else PORTS) as (port, arrivals):
        make_folder(args.top)
        check_writable(args.top / "problem.yaml")
        click = "Open a problem or a contest in your browser, and click Competitive Companion."
        terminal.say(f"{click} Waiting on port {port}; Ctrl-C stops.")
        for problem in arrivals:
            if isinstance(problem, str):
                terminal.say(f"A request was refused, since {problem}. Still waiting.")
                continue
            folder = save_problem(problem, args.top)
            saved.append((problem, folder))
            terminal.show([(printable(f"{folder}: {summary(problem)}"), "")])
            arrived[problem.batch_id] += 1
            if arrived[problem.batch_id] >= problem.batch_size:
                break
    terminal.show((line, "") for line in next_steps(*saved[0]))
    return streams.SUCCESS


def summary(problem: SentProblem) -> str:
    count = len(problem.samples)
    facts = [counted(count, "sample") if count else "no samples (save one as 1.in and 1.ans)"]
    if problem.is_interactive:
        facts = ["interactive"]
    facts.append(f"{problem.seconds:g} s" if problem.seconds else "no time limit")
    facts.append(f"{problem.megabytes:g} MB" if problem.megabytes else "no memory limit")
    facts += [f"reads {problem.files.input}"] if problem.files.input else []
    facts += [f"writes {problem.files.output}"] if problem.files.output else []
    return ", ".join(facts)


def next_steps(problem: SentProblem, folder: Path) -> list[str]:
    place = shell.as_path(str(folder))
    option = " --interactor FILE" if problem.is_interactive else ""
    return [
        "Next, write your program in the problem's folder, and judge it:",
        Verbatim(printable(f"  {shell.join(['cd', place])}")),
        f"  pickorder judge mine.cpp{option}",
    ]
