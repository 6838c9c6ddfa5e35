"""A generator turns orders into inputs: in a process for each, or many in one if it is Python."""

import io
import marshal
import os
from collections.abc import Generator as Stream
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from pickorder.judging.building.languages.language import Language
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.stress import steering
from pickorder.judging.stress.jury import JuryFault, crash_details
from pickorder.judging.stress.steering import runner as steering_runner
from pickorder.judging.stress.steering.draws import PLAIN, TINY
from pickorder.judging.stress.steering.runner import CRASHED, TOO_SLOW
from pickorder.judging.system import shell
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.machine import PACKAGE
from pickorder.judging.system.scheduler import Batch, take_ready
from pickorder.judging.tasks.cleaning import cleaned
from pickorder.judging.tasks.task import CaseData
from pickorder.judging.verdict import Verdict

if TYPE_CHECKING:
    from pickorder.judging.stress.steering.draws import Draw, Order
    from pickorder.judging.stress.steering.runner import Report

LIMITS = Limits(seconds=10, megabytes=2048, stack_megabytes=inf, output_megabytes=64)
# A runner may make several inputs, and it takes longer for each than the generator alone does.
RUNNER_LIMITS = replace(LIMITS, seconds=3 * LIMITS.seconds, output_megabytes=256)
NO_INPUT = CaseData(b"", None)
FEW_DRAWS, MANY_DRAWS = 5000, 5_000_000
BYTES_PER_DRAW = 20
# An early failure should not wait for a long run of the runner, and a long search needs few starts.
FIRST_CHUNK, LARGEST_CHUNK = 40, 400


@dataclass(frozen=True)
class Generated:
    order: "Order"
    text: bytes = b""
    fault: str = ""  # why the generator gave no input for this order, if it gave none
    draws: Sequence["Draw"] = ()
    count: int = 0  # of draws
    peaks: Mapping[int, int] = field(default_factory=dict)
    seeds: Sequence[str] = ()
    seconds: float = 0


def order_for(
    seed: int,
    style: str = PLAIN,
    *,
    sizes: Iterable[int] = (),
    cap: int = TINY,
    reach: int = 0,
    targets: Mapping[int, int] | None = None,
    replay: Iterable[tuple[int, int]] = (),
    most_draws: int = FEW_DRAWS,
    most_bytes: int = LIMITS.output_bytes,
    seconds: float = LIMITS.seconds,
    records: bool = False,
) -> "Order":
    return {
        "seed": seed,
        "style": style,
        "sizes": tuple(sizes),
        "cap": cap,
        "reach": reach,
        "targets": dict(targets or {}),
        "replay": list(replay),
        "most_draws": most_draws,
        "most_bytes": min(BYTES_PER_DRAW * most_draws, most_bytes),
        "seconds": seconds,
        "records": records,
    }


class Generator:
    """This runs a generator as a shell loop would, so it can only follow an order's seed."""

    def __init__(self, name: str, runner: CaseRunner) -> None:
        self.name, self.runner = name, runner

    def each(self, orders: Iterable["Order"], batch: Batch) -> Stream[Generated, None, None]:
        def generated(part: Batch, order: "Order") -> Generated:
            judged = self.run(order["seed"], part)
            if judged.verdict is not Verdict.AC:
                return Generated(order, fault=CRASHED)
            return Generated(order, cleaned(judged.run.stdout), seconds=judged.run.seconds)

        return batch.in_order(generated, orders, batch.scheduler.places)

    def with_seed(self, seed: int, batch: Batch) -> CaseRunner:
        program = replace(self.runner.program, arguments=[str(seed)])
        return replace(self.runner, program=program, batch=batch)

    def run(self, seed: int, batch: Batch) -> JudgedRun:
        return self.with_seed(seed, batch).judge(NO_INPUT)

    def printed_for(self, seed: int, batch: Batch) -> bytes:
        """Return what the generator prints in a process of its own, or raise JuryFault."""
        judged = self.run(seed, batch)
        if judged.verdict is Verdict.AC:
            return cleaned(judged.run.stdout)
        lead = f"the generator {self.name}"
        if judged.verdict is Verdict.TLE:
            raise JuryFault(f"{lead} does not end within {LIMITS.seconds:g} s on the seed {seed}")
        details = crash_details(self.with_seed(seed, batch), judged, batch)
        if "EOFError" in judged.reason:
            details.append(
                "It tries to read an input. Is it the reference? The generator comes last."
            )
        raise JuryFault(f"{lead} fails on the seed {seed}", details)

    def command(self, seed: int) -> str | None:
        """Return a command that prints the input for a seed, if that needs no compiler."""
        submission = self.runner.program.submission
        if is_python(submission.language):
            return shell.join(["python3", self.name, str(seed)])
        return None if submission.language else shell.join([os.path.abspath(self.name), str(seed)])


class PythonGenerator(Generator):
    """This runs a Python generator many times in one process, where its draws can be steered."""

    def each(self, orders: Iterable["Order"], batch: Batch) -> Stream[Generated, None, None]:
        # The next inputs are made while these are tried, so that no core has to wait.
        with batch.part(1) as (part, threads):
            chunks = self.in_chunks(orders, part)
            coming = threads.submit(lambda: next(chunks, []))
            while made := take_ready({coming}):
                coming = threads.submit(lambda: next(chunks, []))
                yield from made

    def in_chunks(self, orders: Iterable["Order"], batch: Batch) -> Iterator[list[Generated]]:
        rest, size = iter(orders), len(orders) if isinstance(orders, list) else FIRST_CHUNK
        waiting: list[Order] = []
        while waiting := waiting or list(islice(rest, size)):
            # If there is no report, the first order has ended the runner itself.
            made = list(self.from_one_runner(waiting, batch))
            made = made or [Generated(waiting[0], fault=CRASHED)]
            yield made
            waiting, size = waiting[len(made) :], min(2 * size, LARGEST_CHUNK)

    def from_one_runner(self, orders: list["Order"], batch: Batch) -> Iterator[Generated]:
        program = self.runner.program
        assert program.built
        start = f"import sys; sys.path.append({str(PACKAGE.parent)!a}); "
        start += f"from {steering_runner.__name__} import main; main(*sys.argv[1:])"
        home = os.path.dirname(os.path.realpath(self.name))
        launch = program.launch(marshal.dumps(orders), RUNNER_LIMITS)
        launch = replace(
            launch,
            command=[launch.command[0], "-c", start, str(program.built.source), home],
            # The order of a set of strings must not change from one process to the next.
            variables={**launch.variables, "PYTHONHASHSEED": "0"},
            is_binary=True,
        )
        reports = io.BytesIO(batch.run(launch).stdout)
        with suppress(EOFError, ValueError):
            for order in orders:
                report: Report = marshal.load(reports)
                yield replace(Generated(order, **report), text=cleaned(report["text"]))


def is_python(language: Language | None) -> bool:
    return bool(language and language.name == "Python")


def steerable(generator: Generator) -> PythonGenerator | None:
    program = generator.runner.program
    if not (program.built and is_python(program.submission.language)):
        return None
    sandbox = program.sandbox and program.sandbox.reading(Path(steering.__file__).parent)
    runner = replace(generator.runner, program=replace(program, sandbox=sandbox))
    return PythonGenerator(generator.name, runner)


def needs_own_process(made: Generated) -> bool:
    """Return whether a plain seed has failed. If it does so again, the generator is at fault."""
    return made.order["style"] == PLAIN and made.fault in (CRASHED, TOO_SLOW)
