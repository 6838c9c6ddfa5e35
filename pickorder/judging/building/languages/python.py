"""Python programs are run with CPython or PyPy."""

import os
import re
import site
import sys
from collections.abc import Iterator
from dataclasses import replace

from pickorder import host
from pickorder.judging.building.languages.language import (
    STARTERS,
    Language,
    LineByLine,
    OldVersion,
    Sampler,
    SlowIo,
)
from pickorder.judging.building.languages.patterns import (
    NO_LIBRARY,
    TOO_OLD,
    Advice,
    Clues,
    LanguagePatterns,
    Trace,
    TraceSignal,
    last,
)
from pickorder.judging.system import machine
from pickorder.judging.system.limits import Limits

DOCSTRING = r"(?m:^)[ \t]*(?P<quotes>\"{3}|'{3})[\s\S]*?(?:(?P=quotes)|\Z)"
# At a statement's start, this captures the first name after `from`, or the list after `import`.
IMPORT = r"""(?m)^(?:[^#'"\n]*:)?[ \t]*(?:from +\.?(\w+)[\w.]* +import\b|import +([\w., \t]+))"""
PAST_THE_BUFFER = r"stdout\.(?:buffer|fileno)|open\(1\b|(?:os\.|(?<!\.))(?:write|fork)\(|\b_exit\b"
NEWER = r"batched|sumprod|fma|cbrt|exp2|is_integer|heap\w+_max|set_int_max_str_digits"
PYTHON_2 = {
    r"Missing parentheses in call to 'print'|print\(<message>": "print(...) needs its brackets",
    r"name 'raw_input' is not": "raw_input is now input",
    r"name 'xrange' is not": "xrange is now range",
    r"name 'long' is not": "long is now int",
    r"'dict' object has no attribute '(?:iter\w+|has_key)'": "a dict has items() and `in`",
    r"'sys' has no attribute 'maxint'": "sys.maxint is now sys.maxsize",
    r"\bcmp\(.{0,200}\n(?:.*\n)?NameError: name 'cmp' is not": "there is no cmp",
    r"keyword argument 'cmp'|'cmp' is an invalid keyword": "cmp gave way to key",
    r"multiple exception types must be parenthesized": "`except E, e` is now `except E as e`",
}


def trace(text: str) -> Trace | None:
    """Return the last traceback, since the last exception of a chain ended the program."""
    head = last(r"Traceback \(most recent call last\):\r?\n", text)
    if head and (error := re.compile(r"^\S.*", re.MULTILINE).search(text, head.end())):
        return Trace(error[0].rstrip(), head.start(), error.end(), is_innermost_last=True)
    return None


def python_2(clues: Clues) -> Advice | None:
    for pattern, change in PYTHON_2.items():
        if re.search(pattern, clues.messages) and ", line " in clues.messages:
            said = f"this is Python 2, and in Python 3 {change}"
            call = clues.file and clues.judge_call("--", "python2", clues.file)
            as_it_is = f"; to judge it as it is: {call}" if call else ""
            return Advice("python2", said, to_type=as_it_is)
    return None


def imported(source: str) -> Iterator[str]:
    r"""Yield the file and the folder that each import in a source may refer to.

    >>> list(imported("import a.b as c, d; from e import f\n# note: import g"))[::2]
    ['a.py', 'd.py', 'e.py']
    """
    statements = re.sub(r"""(?m)^[^#'"\n]*""", lambda code: code[0].replace(";", "\n"), source)
    for package, modules in re.findall(IMPORT, statements):
        for name in re.findall(r"(?:^|,)\s*(\w+)", package or modules):
            yield from (f"{name}.py", f"{name}/")


def starter(source: str, limits: Limits) -> list[str]:
    """Return the arguments that run a source with a large stack, if it needs them here.

    Any stack is enough for the 1,000 nested calls that Python allows by default.
    """
    has_small_stack = host.IS_WINDOWS or host.IS_MAC
    if not (has_small_stack and re.search("setrecursionlimit|stack_size", source)):
        return []
    return [str(STARTERS / "python_starter.py"), str(limits.finite_stack_bytes // machine.MEGABYTE)]


def import_path(file: str) -> dict[str, str]:
    """Return a PYTHONPATH that lets a program import the modules beside its source.

    The standard library comes first, so a `random.py` there hides nothing.
    """
    own = [entry for entry in sys.path if entry.startswith(sys.base_prefix + os.sep)]
    folders = [*users_folders(), *own, os.path.dirname(os.path.realpath(file))]
    return {"PYTHONPATH": os.pathsep.join(folders)}


def pypy_import_path(file: str) -> dict[str, str]:
    """Return a PYTHONPATH for PyPy, unless the source's folder would hide a standard module.

    The location of PyPy's library is not known here, so it cannot be put first.
    """
    folder = os.path.dirname(os.path.realpath(file))
    if any(os.path.isfile(os.path.join(folder, f"{name}.py")) for name in sys.stdlib_module_names):
        return {}
    return {"PYTHONPATH": os.pathsep.join([*users_folders(), folder])}


def users_folders() -> list[str]:
    names = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return [os.path.abspath(name) for name in names if name]


PATTERNS = LanguagePatterns(
    readers=(trace,),
    out_of_memory=(rb"MemoryError(?::|\s*$)",),
    trace_signals=(TraceSignal("SIGABRT", "^Fatal Python", variables={"PYTHONFAULTHANDLER": "1"}),),
    neighbours=(imported,),
    missing_neighbours=((r"No module named '(\w+)'", ".py"),),
    environment_errors=(
        (r"No module named '([^'\n]+)'", NO_LIBRARY),
        (rf"(?:has no attribute|cannot import name) '({NEWER})'", TOO_OLD),
        (r"'os' has no attribute '(startfile)'", r"it uses \1, which only Windows has"),
        (r"^ +([!%]+\w+).*\n.*\nSyntaxError", r"it has the line \1, which only a notebook runs"),
        *[(r"SyntaxError: (f-string)", TOO_OLD)] * (sys.version_info < (3, 12)),
        *((pattern, "it is written in Python 2") for pattern in PYTHON_2),
    ),
    advisers=(python_2,),
    differences=(r"\.platform\b|\bos\.name\b|\.system\(|\b(?:resource|mmap|signal)\b|/dev/std",),
)
SAMPLER = Sampler(
    stack=r"Stack \(most recent call first\):\n(?:  File .*\n)+",
    variables={"PYTHONPATH": "{folder}" + os.pathsep + "{usual}"},
    files={"sitecustomize.py": "python_sampler.py"},
    slow_io=(
        SlowIo(
            "slow_reading",
            r" in pickorder_input$",
            "reading with input()",
            "sys.stdin.readline() is faster, and so is one sys.stdin.buffer.read().split()",
        ),
        SlowIo(
            "slow_printing",
            r" in pickorder_print$",
            "print()",
            'keep the lines in a list, and print "\\n".join(lines) once, with no flush',
        ),
    ),
)
PYTHON = Language(
    "Python",
    PATTERNS,
    suffixes=".py .py3",
    entry=r"\b__name__\s*==",
    comment=r"#.*|" + DOCSTRING,
    codes="python3 python3numpy",
    command_pattern=r"python[\d.]*|py",
    old_version=OldVersion(
        "Python 2", re.compile(rb"(?:\xef\xbb\xbf)?#!.*\b(?:python2|pypy2)"), ("python2", "pypy")
    ),
    tools=(sys.executable,),
    commands=("python3", "python2", "pypy"),
    path_variable="PYTHONPATH",
    install="Python",
    # Otherwise Python would read and print in a code page on Windows.
    variables={"PYTHONUTF8": "1"},
    homes=(sys.prefix, sys.base_prefix),
    libraries=(*site.getsitepackages(), "/usr/lib/python3/dist-packages", "$PYTHONPATH"),
    copy="submitted.py",
    declares_encoding=re.compile(rb"(?:.*\n)?[ \t]*#.*coding[:=]"),
    build="{tool} -I -S -X utf8 -m py_compile {source}",
    run="{tool} {starter} {source}",
    starter=starter,
    import_path=import_path,
    standard_modules=sys.stdlib_module_names,
    raises_without_file=True,
    sampler=SAMPLER,
    faster="PyPy",
    line_by_line=LineByLine(PAST_THE_BUFFER, {"PYTHONUNBUFFERED": "1"}),
    flush="use print(..., flush=True), or call sys.stdout.flush() after each line",
    unset=("PYTHONUNBUFFERED",),  # It would make each print() a system call.
)
PYPY = replace(
    PYTHON,
    name="PyPy",
    patterns=replace(
        PATTERNS, trace_signals=(TraceSignal("SIGINT", "^Traceback", is_innermost_last=True),)
    ),
    command_pattern=r"pypy[\d.]*",
    tools=("pypy3",),
    install="PyPy",
    debian="pypy3",
    homes=(),
    faster="",
    too_new=r"(?:Import|ModuleNotFound|Attribute|Name|Syntax|Type)Error\b",
    import_path=pypy_import_path,
)
