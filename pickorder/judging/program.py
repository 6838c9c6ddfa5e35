"""From the file that a user names to a command that can be run."""

import os
import shutil
import sys
import traceback
import warnings
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.runner import Limits, run
from pickorder.wording import as_text

# Judges define ONLINE_JUDGE, and programs use it to leave out their debugging.
FLAGS = ["-O2", "-DONLINE_JUDGE"]
C = ["gcc", "clang", "cc"], FLAGS
CPP = ["g++", "clang++", "c++"], [*FLAGS, "-std=gnu++2a"]  # older compilers' name for C++20
COMPILED = {".c": C, ".C": CPP, ".cc": CPP, ".cpp": CPP, ".cxx": CPP, ".c++": CPP}
COMPILER_LIMITS = Limits(seconds=60, megabytes=4096)


class CompileError(Exception):
    """Carries the compiler's messages."""


def command_for(program: str, folder: Path) -> list[str]:
    """`folder` takes the compiled program, if there is one."""
    source = Path(os.path.abspath(program))  # so that no name is taken for an option
    if not os.path.isfile(source):
        cause = "it is not a file" if os.path.exists(source) else "there is no such file"
        raise Refusal(f"cannot run {program}: {cause}")
    if source.suffix.lower() == ".py":
        check_syntax(source)
        return [sys.executable, str(source)]
    if language := COMPILED.get(source.suffix) or COMPILED.get(source.suffix.lower()):
        return [compiled(source, *language, folder / "program.exe")]
    if os.access(source, os.X_OK):
        return [str(source)]
    raise Refusal(
        f"cannot run {program}: it is not Python, C, C++ or executable. "
        "Give the command that runs it after --, as in: pickorder judge cards -- java Main"
    )


def check_syntax(source: Path) -> None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source.read_bytes(), source.name, "exec", dont_inherit=True)
    except OSError as error:
        raise Refusal(f"cannot read {source}: {error.strerror}") from None
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise CompileError("".join(traceback.format_exception_only(error))) from None


def compiled(source: Path, compilers: list[str], flags: list[str], binary: Path) -> str:
    compiler = next(filter(None, map(shutil.which, compilers)), None)
    if compiler is None:
        names = " or ".join(compilers[:2])
        raise Refusal(f"cannot compile {source.name}: no compiler was found; install {names}")
    command = [compiler, *flags, "-o", str(binary), str(source), "-lm"]
    result = run(command, b"", COMPILER_LIMITS, merge_stderr=True)
    if result.exit_code:
        messages = as_text(result.stdout)
        raise CompileError(messages or "the compiler was stopped, or ended without a message")
    return str(binary)
