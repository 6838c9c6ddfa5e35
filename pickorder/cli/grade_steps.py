"""What `grade` does alike for programs and for students."""

from argparse import Namespace
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TypeVar

from pickorder.cli import streams, terminal
from pickorder.cli.terms import task_of
from pickorder.errors import Refusal
from pickorder.grading import marks
from pickorder.grading.grade import sandbox_for
from pickorder.judging.system import cache
from pickorder.judging.system.sandbox import Sandbox, Unavailable
from pickorder.judging.tasks.task import Task
from pickorder.saving import Held, check_writable, make_folder, save_keeping
from pickorder.wording import counted, printable

HOW_TO_GET_ONE = (
    "A sandbox needs Linux (on Windows, WSL 2) with bubblewrap: on Debian or Ubuntu, "
    "`sudo apt install bubblewrap`. A container has to allow user namespaces. "
    "To run the students' programs with all your rights instead, add --no-sandbox"
)
NOT_KEPT = (
    "The cache folder is full or cannot be written, so the next grading will run everything again."
)

Row = TypeVar("Row")


def check_outputs(args: Namespace) -> None:
    """Now, and not after minutes of grading."""
    if args.save:
        make_folder(args.save)
    if args.csv:
        check_writable(args.csv)
    if not cache.usable_folder(marks.PART):
        streams.say(NOT_KEPT)


def tasks_of(args: Namespace, held: ExitStack) -> list[Task]:
    with terminal.progress_bar() as bar:
        return [held.enter_context(task_of(args, one, None, bar)) for one in args.problems]


def say_passed_over(names: Sequence[str]) -> None:
    if names:
        streams.say(printable(f"Passed over {counted(len(names), 'file')}: {', '.join(names)}"))


def sandbox_of(args: Namespace, private: Iterable[Path], tasks: Sequence[Task]) -> Sandbox | None:
    cause = "--no-sandbox was given"
    try:
        if not args.no_sandbox:
            return sandbox_for([*private, args.save], tasks)
    except Unavailable as lack:
        if args.students:
            raise Refusal(f"--students needs a sandbox, but {lack}. {HOW_TO_GET_ONE}") from None
        cause = str(lack)
    streams.say(f"No sandbox: {cause}. These programs will run with all your rights.")
    return None


def collect(
    work: Generator[tuple[int, Row], None, None], rows: dict[int, Row], total: int, noun: str
) -> None:
    """Into `rows`, where those that are done remain after Ctrl-C."""
    with terminal.progress_bar(shows_time_left=True) as bar, closing(work):
        bar(f"{noun} done,", 0, total)
        for at, row in work:
            rows[at] = row
            bar(f"{noun} done,", len(rows), total)


def save_table(path: Path, content: bytes) -> bool:
    """Whether it is at `path` now, and not beside it."""
    try:
        if kept := save_keeping(path, content):
            streams.say(printable(f"{path} has changed; the earlier table is kept as {kept}"))
    except Held as refusal:  # all else is still worth writing
        streams.say(str(refusal))
        return False
    return True
