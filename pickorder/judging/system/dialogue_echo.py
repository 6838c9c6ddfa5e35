"""`run` shows a dialogue as it goes, with the program's standard error between its lines."""

import threading
from collections.abc import Callable

from pickorder.judging.system.dialogue import PROGRAM, DialogueRecorder, with_names
from pickorder.judging.system.runs import Echo


class DialogueEcho:
    """The threads of both pipelines and of the program's launcher all show things through this."""

    def __init__(self, recorder: DialogueRecorder, echo: Echo) -> None:
        self.recorder, self.shown_by = recorder, echo
        self.catch_up: Callable[[], None] = lambda: None
        self.lock = threading.RLock()
        self.error: BaseException | None = None

    def take_catch_up(self, catch_up: Callable[[], None]) -> None:
        self.catch_up = catch_up

    def echo(self, printed: bytes, is_error: bool) -> None:
        with self.lock:
            self.shown_by(printed, is_error)

    def add(self, speaker: bytes, said: bytes) -> None:
        """Record and show a piece. An error is kept for later, since the pipeline has to go on."""
        self.recorder.add(speaker, said)
        try:
            if speaker == PROGRAM and not self.error:
                self.catch_up()
            with self.lock:
                if not self.error and (lines := self.recorder.new_lines()):
                    self.echo(with_names(lines), False)
        except BaseException as error:
            self.error = error

    def raise_any_error(self) -> None:
        """Raise what went wrong in showing. This waits while a pager holds the showing up."""
        with self.lock:
            if self.error:
                raise self.error

    def finish(self) -> None:
        self.raise_any_error()
        if rest := self.recorder.rest():
            self.echo(with_names(rest), False)
