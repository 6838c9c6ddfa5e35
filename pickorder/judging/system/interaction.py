"""A program and its interactor run side by side, each in a launcher and a sandbox of its own.

A rejection counts before the program's own failure if the interactor has ended first. By the clock,
that would be a race. So when a program fails, the interactor's input stays open until it has read
all that was sent and waits for more. It has ended first if it rejects before that.
"""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import partial
from math import inf

from pickorder.errors import Refusal
from pickorder.judging.system import affinity, dialogue
from pickorder.judging.system.dialogue_echo import DialogueEcho
from pickorder.judging.system.launcher.processes import (
    BUSY,
    EXCUSED,
    IDLE,
    READING,
    SLEEPING,
    WRITING,
)
from pickorder.judging.system.launcher.watching import PAUSE
from pickorder.judging.system.pipelines import Pipeline, RecordedPipeline
from pickorder.judging.system.runs import Cancelled, Execute, Interaction, Launch, Run, StopReason

# These count a launcher's samples, of which there are 50 in a second. A count cannot run out
# while the machine holds the judge up, as a time could.
# The tables go by the side's state. An idle side counts only if it has no timer.
FOR_DEADLOCK = {READING: 15, WRITING: 15, IDLE: 40}
TO_HAVE_READ_ALL = {READING: 3, IDLE: 15}  # for an interactor whose program has failed
TO_FINISH = 10  # for a rejected program, which may be about to print a stack trace


@dataclass
class Side:
    launch: Launch
    output: Pipeline
    run: Run | None = None  # set once it has ended
    state: str = BUSY
    seconds: float = 0
    is_active: bool = True  # It was busy at its latest sample, or has worked since the one before.
    quiet_samples: int = 0  # since it or the other side last did anything
    late_samples: int = 0  # since the other side ended

    def has_waited(self, samples: Mapping[str, int]) -> bool:
        if self.state == IDLE and self.launch.may_sleep:
            return False
        return self.quiet_samples >= samples.get(self.state, inf)


def interact(launch: Launch, execute: Execute, is_cancelled: Callable[[], bool]) -> Run:
    """Run a program with its interactor, each by `execute`."""
    with affinity.least_used_core() as core:
        try:
            both = InteractiveRun(replace(launch, core=core), execute, is_cancelled)
        except OSError as error:
            raise Refusal(f"cannot make the pipes for the interactor: {error.strerror}") from None
        return both.run()


class InteractiveRun:
    """Each launcher reports every sample here, and is told whether to go on."""

    def __init__(self, launch: Launch, execute: Execute, is_cancelled: Callable[[], bool]) -> None:
        assert launch.interactor
        self.launch, self.execute, self.is_cancelled = launch, execute, is_cancelled
        self.accepting_codes = launch.interactor.accepting_codes
        self.recorder, self.messages_seen = dialogue.DialogueRecorder(), 0
        own = replace(launch, input=b"", interactor=None)
        self.shown = DialogueEcho(self.recorder, launch.echo) if launch.echo else None
        if self.shown:
            own = replace(own, echo=self.shown.echo, take_catch_up=self.shown.take_catch_up)
        self.program = Side(own, self.new_pipeline(dialogue.PROGRAM))
        partners = replace(launch.interactor.launch, core=launch.core)
        self.interactor = Side(partners, self.new_pipeline(dialogue.INTERACTOR))
        self.lock = threading.Lock()
        self.has_ended_input = False  # The interactor may have seen the end of its input.
        self.is_rejected = False  # The interactor has ended before that, and has not accepted.
        self.is_given_up = False

    def new_pipeline(self, speaker: bytes) -> Pipeline:
        record = partial((self.shown or self.recorder).add, speaker)
        return (
            RecordedPipeline(record, self.launch.core) if self.launch.most_recorded else Pipeline()
        )

    def run(self) -> Run:
        """Run both sides to their ends, and return the program's run with the interactor's."""
        program, interactor = self.program, self.interactor
        try:
            self.run_both()
        finally:
            program.output.close()
            interactor.output.close()
        assert program.run and interactor.run
        if self.shown:
            self.shown.finish()
        recorded = self.recorder.dialogue() if self.launch.most_recorded else None
        # The dialogue should end with the line that was rejected, and not with what came after it.
        if recorded and self.is_rejected:
            recorded = recorded.without_last_of_program(program.output.lines_unread)
        interaction = Interaction(
            interactor.run, self.is_rejected, recorded, program.state == WRITING
        )
        return replace(program.run, interaction=interaction, files=())

    def run_both(self) -> None:
        program, interactor = self.program, self.interactor
        sides = [
            (program, interactor, self.for_program, self.after_program),
            (interactor, program, self.for_interactor, self.after_interactor),
        ]
        with ThreadPoolExecutor(len(sides)) as threads:
            futures = [threads.submit(self.run_side, *side) for side in sides]
            try:
                while wait(futures, 10 * PAUSE).not_done:  # Windows sees Ctrl-C only in between.
                    pass
            finally:
                self.is_given_up = True
        # If one side could not be run, the other was cancelled for that reason.
        for future in sorted(futures, key=lambda one: isinstance(one.exception(), Cancelled)):
            future.result()

    def run_side(
        self, side: Side, other: Side, rule: Callable[[], str], after: Callable[[Run], None]
    ) -> None:
        ends = other.output.for_reader, side.output.for_writer
        launch = replace(side.launch, pipes=ends, consult=partial(self.consult, side, other, rule))
        try:
            run = self.execute(launch, lambda: self.is_given_up or self.is_cancelled())
        except BaseException:
            self.is_given_up = True
            raise
        finally:
            side.output.after_writer()
            other.output.after_reader()
        with self.lock:
            side.run, other.quiet_samples = run, 0
            after(run)

    def consult(
        self, side: Side, other: Side, rule: Callable[[], str], state: str, seconds: float
    ) -> str:
        """Take a sample. Return why the side must stop, or EXCUSED if it may be idle."""
        if self.shown:
            self.shown.raise_any_error()
        with self.lock:
            side.is_active = state == BUSY or seconds > side.seconds
            side.state, side.seconds = state, seconds
            side.quiet_samples += 1
            side.late_samples += other.run is not None
            if side.is_active or self.recorder.messages > self.messages_seen:
                side.quiet_samples = other.quiet_samples = 0
                self.messages_seen = self.recorder.messages
            return rule()

    def for_program(self) -> str:
        program, interactor = self.program, self.interactor
        if self.is_rejected:
            is_done = program.state != BUSY or program.late_samples >= TO_FINISH
            return StopReason.DISMISSED.value if is_done else ""
        if interactor.run:
            return ""
        if self.recorder.messages > self.launch.most_recorded:
            return StopReason.TOO_MANY_MESSAGES.value
        if program.has_waited(FOR_DEADLOCK) and interactor.has_waited(FOR_DEADLOCK):
            return StopReason.DEADLOCK.value
        return EXCUSED if interactor.is_active or interactor.state == SLEEPING else ""

    def for_interactor(self) -> str:
        interactor, run = self.interactor, self.program.run
        if not run:
            return "" if interactor.state == SLEEPING else EXCUSED
        if run.stop in (StopReason.PREEMPTED, StopReason.TOO_MANY_MESSAGES):
            return StopReason.DISMISSED.value
        is_late = interactor.late_samples * PAUSE > self.launch.limits.idle_seconds
        if self.has_ended_input:
            # A crash stays a crash, even if the interactor never notices the end of its input.
            return StopReason.DISMISSED.value if run.exit_code and is_late else ""
        if not self.program.output.has_delivered:
            interactor.quiet_samples = 0
        is_overdue = is_late and not interactor.is_active
        is_idle_too = run.stop in (StopReason.IDLE_LIMIT, StopReason.DEADLOCK)
        if not (interactor.has_waited(TO_HAVE_READ_ALL) or is_overdue or is_idle_too):
            return ""
        if self.is_over_limit(run):  # An online judge would end both sides now.
            return StopReason.DISMISSED.value
        self.end_interactors_input()
        return ""

    def is_over_limit(self, run: Run) -> bool:
        return bool(run.stop) or self.launch.limits.exceeded_by(run.seconds, run.megabytes)

    def end_interactors_input(self) -> None:
        self.has_ended_input, self.interactor.late_samples = True, 0
        self.program.output.end_input()

    def after_program(self, run: Run) -> None:
        # If the program has not failed, the order makes no difference, so nothing has to wait.
        if not (run.exit_code or self.is_over_limit(run)):
            self.end_interactors_input()

    def after_interactor(self, run: Run) -> None:
        if run.exit_code in self.accepting_codes and not run.stop:
            self.interactor.output.end_input()
        elif run.stop is not StopReason.DISMISSED:
            self.is_rejected = not self.has_ended_input
            if self.is_rejected:
                self.program.output.stop_recording()
