"""Bash and zsh complete commands, problems, options and files through argcomplete."""

from argparse import Action, ArgumentParser
from importlib.util import find_spec
from typing import Any

from pickorder import problems
from pickorder.errors import Refusal


def shell_code() -> str:
    """Return the code that tells bash or zsh to ask pickorder for completions."""
    if not find_spec("argcomplete"):
        raise Refusal("--completion needs argcomplete; run `pip install .` in the clone")
    from argcomplete.shell_integration import shellcode

    return shellcode(["pickorder"])


def answer(parser: ArgumentParser) -> None:
    """Answer the shell's question, and exit."""
    from argcomplete.finders import CompletionFinder

    CompletionFinder()(parser, always_complete_options=False)


def offer_problems(argument: Action, with_files: bool) -> None:
    def choices(prefix: str, **context: Any) -> list[str]:
        from argcomplete.completers import FilesCompleter

        return [*problems.ALIASES, *(FilesCompleter()(prefix, **context) if with_files else [])]

    argument.completer = choices  # type: ignore[attr-defined]
