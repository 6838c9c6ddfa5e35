"""Mistakes of the first week. Each hint needs its evidence: a wrong one is worse than none."""

import os
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, replace

from pickorder.judging import languages
from pickorder.judging.building import is_utf16
from pickorder.judging.diagnosis.sources import Place, Remark, Sources
from pickorder.judging.program import Given, Program
from pickorder.judging.verdicts import Referee, Trial, has_items_of
from pickorder.wording import quoted, shortened

NO_FILE = (
    r"(?i:can(?:'t|not) (?:open|find the)|could not open|no such file|FileNotFound|NoSuchFile)"
)
NOT_FOUND = re.compile(NO_FILE + r"|(?i:(?:not|n't) find|unable to access|no module named)")
RAISING = ("Python", "PyPy", "Java", "Kotlin", "JavaScript")  # at a file that is not there
OPENS = r"(?i:open\w*\s*\(|fstream|File\w*(?:\(|::)|Paths?[.(]|read_to_string)"
WRITES = r"""["'][wa][bt+]*["']|ofstream|[Ww]rite|[Cc]reate|stdout|Output"""
ONLY_IF_THERE = r"(?i:exists|is_?file|getProperty|\.platform)|if\s*\(\s*(?:fopen|access)\([^=]*$"
NAME_END = r"\.(?:txt|in|inp|dat|csv)|(?<![\w ])(?:stdin|input)"
FILE_NAME = rf"""["'`]((?!/dev/)[^"'`\n]{{0,200}}(?:{NAME_END}))["'`]"""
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
TO_READ = 2  # seconds in which any program has begun
VALUES = r"-?(?i:inf|infinity|nan|none|null|undefined)\W*"


@dataclass(frozen=True)
class Evidence:
    problem: str
    given: Given
    sources: Sources
    messages: str  # the compiler's, or standard error
    referee: Referee | None = None  # None for a compile error, as is the trial
    trial: Trial | None = None

    def call(self, *words: str) -> str:
        return shortened(shlex.join(["pickorder", "judge", self.problem, *words]), 1000)


def utf16(evidence: Evidence) -> Remark | None:
    for file, content in evidence.sources.contents.items():
        if is_utf16(content) and languages.of_file(file):
            cause = 'as by "Unicode" in Notepad or > in PowerShell'
            said = f"{shortened(file, 1000)} is saved as UTF-16, {cause}; save it as UTF-8"
            return Remark("utf16", said)
    return None


def python_2(evidence: Evidence) -> Remark | None:
    for pattern, change in PYTHON_2.items():
        if re.search(pattern, evidence.messages) and ", line " in evidence.messages:
            file = next(iter(evidence.sources.contents), None)
            other = (
                f"; to judge it as it is: {evidence.call('--', 'python2', file)}" if file else ""
            )
            return Remark("python2", f"this is Python 2, and in Python 3 {change}{other}")
    return None


def gcc_header(evidence: Evidence) -> Remark | None:
    pattern = (
        r"\b(bits/stdc\+\+\.h|iostream|cstdio|vector|algorithm)(?:'? file not found|: No such)"
    )
    if evidence.trial or not (missing := re.search(pattern, evidence.messages)):
        return None
    file = str(evidence.given)
    if file.endswith(".c"):
        return Remark("cpp_as_c", "this is C++, but a name that ends in .c means C; use .cpp")
    if not missing[1].startswith("bits"):
        return None
    return Remark(
        "gcc_header",
        "bits/stdc++.h belongs to GCC's library, which this compiler does not use (on a Mac, g++ "
        "is Apple's Clang). Include <iostream>, <vector> and the others by name, or install GCC "
        f"(brew install gcc) and name its version, as in: CXX=g++-15 {evidence.call(file)}",
    )


def visual_studio(evidence: Evidence) -> Remark | None:
    lines = (line for line in evidence.messages.splitlines() if re.search("undef|declared", line))
    missing = re.search(r"\b(\w?(?:scanf|printf))_s\b", "\n".join(lines))
    if evidence.trial or not missing:
        return None
    said = f"{missing[0]} is Visual Studio's, and GCC and Clang lack it: use {missing[1]}"
    return Remark("visual_studio", said, evidence.sources.first(missing[0]))


def absent_program(evidence: Evidence) -> Remark | None:
    given, trial = evidence.given, evidence.trial
    if isinstance(given, str) or not trial or trial.verdict != "RE" or trial.run.took_input:
        return None
    lines = [line for line in evidence.messages.splitlines()[:9] if NOT_FOUND.search(line)]
    for word in given[1:]:
        is_named = any(re.search(rf"(?<![\w.]){re.escape(word)}(?![\w./])", s) for s in lines)
        if word and is_named and not word.startswith("-") and not os.path.exists(word):
            stem = word.removesuffix(".class")
            files = [stem + end for row in languages.LANGUAGES for end in row.suffixes.split()]
            advice = "check the name, and the folder that you are in"
            if source := next(filter(os.path.isfile, files), None):
                advice = f"give the source instead: {evidence.call(source)}"
            said = f"{shortened(given[0], 1000)} did not find {shortened(word, 1000)}"
            return Remark("absent_program", f"{said}, so the program never started; {advice}")
    return None


def unread_input(evidence: Evidence) -> Remark | None:
    """One more run, unless the first was seen to read."""
    referee, trial, sources = evidence.referee, evidence.trial, evidence.sources
    if not referee or not trial or trial.run.took_input or sources.first(r"\bmmap\b"):
        return None
    opened = opened_file(evidence, referee.program, trial.verdict)
    # A program may well crash, or hang, before it comes to read.
    if not opened and trial.verdict != "WA":
        return None
    seconds = TO_READ if trial.verdict == "TLE" else TO_READ + 3 * trial.run.seconds
    piped = replace(referee.within(seconds), is_piped=True).run(trial.case)
    if piped.took_input or not (opened or piped.exit_code == trial.run.exit_code):
        return None
    if not opened:
        said = "the program never read standard input, which is where the case is given"
        return Remark("unread_input", said)
    name, place = opened
    said = f"the program opens {quoted(name, 200)} for its input, but a judge gives no such file"
    return Remark("input_file", f"{said}: read standard input instead", place)


def opened_file(evidence: Evidence, program: Program, verdict: str) -> tuple[str, Place] | None:
    sources, built = evidence.sources, program.built
    would_say = verdict != "WA" and program.language and program.language.name in RAISING
    is_doubtful = would_say or sources.first(ONLY_IF_THERE)
    if (is_doubtful and not re.search(NO_FILE, evidence.messages)) or not sources.first(OPENS):
        return None
    for place, match in sources.search(FILE_NAME):
        name = match[1].replace("\\\\", "\\")
        statement = next((part for part in match.string.split(";") if match[0] in part), "")
        is_left_out = False
        if built and built.toolchain.language.preprocess:  # by an #ifdef
            is_left_out = not any(name.encode() in file.read_bytes() for file in built.files())
        if not is_left_out and not re.search(WRITES, statement):
            return name, place
    return None


def second_file(evidence: Evidence) -> Remark | None:
    pattern = r"No module named '(\w+)'|error: '?([\w.-]+)(?:: No such file|' file not found)"
    if not evidence.sources.sandbox or not (missing := re.search(pattern, evidence.messages)):
        return None
    name = missing[2] or f"{missing[1]}.py"
    if not os.path.isfile(os.path.join(os.path.dirname(str(evidence.given)), name)):
        return None
    said = f"{name} is out of sight, since it may be someone else's"
    return Remark("second_file", f"{said}: hand in one file, as on a judge")


def output_file(evidence: Evidence) -> Remark | None:
    if not (trial := evidence.trial) or trial.verdict != "WA" or not trial.run.files:
        return None
    name = trial.run.files[0]
    said = f"the program wrote to {quoted(name, 200)} and printed nothing"
    place = evidence.sources.first(re.escape(name))
    return Remark("output_file", f"{said}: a judge reads only standard output", place)


def prompt(evidence: Evidence) -> Remark | None:
    if not (trial := evidence.trial) or not trial.mistake or trial.mistake.item is not None:
        return None
    output = trial.run.stdout[:4096].decode(errors="replace")  # as the source is
    if not (stray := re.search(r"[^\d\n]*(?:[^\W\d]|[>?:=\ufffd])[^\d\n]*", output)):
        return None
    text = stray[0].strip()
    if re.fullmatch(VALUES, text):  # a fault of another kind
        return None
    # Only text that the author wrote.
    start = re.escape(re.split(r"(?<=[:?>=]) ?(?=\w)", text)[0].strip())
    place = evidence.sources.first(rf"""["'`](?:\s|\\n)*{start}""")
    if not (place or (not evidence.sources.is_known and re.search(r"\w\s?[:?>]$", text))):
        return None
    shown = "text" if "\ufffd" in text else quoted(text, 60)
    said = f"the program prints {shown}, and a judge takes that for part of the answer"
    return Remark(
        "prompt", f"{said}: print no prompt, label or debugging on standard output", place
    )


def separators(evidence: Evidence) -> Remark | None:
    if not (trial := evidence.trial) or trial.verdict != "WA":
        return None
    output, expected = trial.run.stdout, trial.case.expected
    is_joined = output.strip() == b"".join(expected.split())
    if not is_joined and not has_items_of(expected, re.sub(rb"[][(){},;'\"]", b" ", output)):
        return None
    said = "the numbers are right on this case, but only white space may stand between them"
    return Remark("separators", "the numbers need white space between them" if is_joined else said)


def exit_code(evidence: Evidence) -> Remark | None:
    if not (trial := evidence.trial) or trial.verdict != "RE" or evidence.messages.strip():
        return None
    if not 0 < trial.run.exit_code < 256 or not has_items_of(trial.case.expected, trial.run.stdout):
        return None
    place = evidence.sources.first(r"\bvoid\s+main\s*\(\s*(?:void)?\s*\)")
    advice = "declare `int main`, and end it with `return 0;`" if place else "end with 0"
    said = "the answer is right, but a judge takes any exit code other than 0 for a crash"
    return Remark("exit_code", f"{said}: {advice}", place)


# After any of these, the program has not had its real input, so nothing else about it matters.
DECISIVE: list[Callable[[Evidence], Remark | None]] = [utf16, absent_program, unread_input]
OTHERS = [python_2, gcc_header, visual_studio, second_file]
OTHERS += [output_file, prompt, separators, exit_code]
