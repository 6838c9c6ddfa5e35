"""Hints point out beginners' mistakes.

Each needs evidence, since a wrong one is worse than none.
"""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pickorder import host
from pickorder.errors import Refusal
from pickorder.judging.building import languages
from pickorder.judging.building.builds import is_utf16
from pickorder.judging.building.languages.patterns import Clues, files_named
from pickorder.judging.building.program import Given, Program
from pickorder.judging.building.sites import Site
from pickorder.judging.diagnosis.source_lines import Sources
from pickorder.judging.results.findings import Place, Remark
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system import shell
from pickorder.judging.system.runs import StopReason
from pickorder.judging.tasks.task import Task
from pickorder.judging.verdict import Verdict
from pickorder.wording import printable, quoted, shortened

NO_FILE = (
    r"(?i:can(?:'t|not) (?:open|find the)|could not open|no such file|FileNotFound|NoSuchFile)"
)
NOT_FOUND = re.compile(NO_FILE + r"|(?i:(?:not|n't) find|unable to access|no module named)")
OPENS = r"(?i:open\w*\s*\(|fstream|File\w*(?:\(|::)|Paths?[.(]|read_to_string)"
WRITES = r"""["'][wa][bt+]*["']|ofstream|[Ww]rite|[Cc]reate|stdout|Output"""
ONLY_IF_THERE = r"(?i:exists|is_?file|getProperty|\.platform)|if\s*\(\s*(?:fopen|access)\([^=]*$"
NAME_END = r"\.(?:txt|in|inp|dat|csv)|(?<![\w ])(?:stdin|input)"
FILE_NAME = rf"""["'`]((?!/dev/)[^"'`\n]{{0,200}}(?:{NAME_END}))["'`]"""
IF_NO_MACRO = r'^\s*#\s*(?:ifndef|if\s*!\s*defined)\W+ONLINE_JUDGE|"ONLINE_JUDGE"\)\s*==\s*null'
GUARDED = 4  # lines that a test for the macro is taken to guard
STRING = r"""(["'`])((?:(?!\1)[^\\]|\\.){2,200})\1"""
LIKE_A_PROMPT = r"[:?>=]$|\w \w+ \w"  # text that looks like a prompt, not like an answer
MOST_PROMPTS = 20
TO_READ = 2  # seconds in which any program has started to read
VALUES = r"-?(?i:inf|infinity|nan|none|null|undefined)\W*"


@dataclass(frozen=True)
class Evidence:
    task_name: str
    given: Given
    sources: Sources
    messages: str  # the compiler's messages, or standard error
    runner: CaseRunner | None = None  # None for a compile error, as is `judged`
    judged: JudgedRun | None = None

    def call(self, *words: str) -> str:
        return shortened(shell.join(["pickorder", "judge", self.task_name, *words]), 1000)

    def would_accept(self, output: bytes) -> bool:
        assert self.runner and self.judged
        if self.judged.case.answer is None or self.judged.run.interaction:
            return False
        try:
            mistake = self.runner.check(self.judged.case, output).mistake
        except Refusal:  # A package's validator may fail on an output that no program has printed.
            return False
        return not mistake or bool(mistake.accepted_by)


def utf16(evidence: Evidence) -> Remark | None:
    for file, content in evidence.sources.contents.items():
        if is_utf16(content) and languages.of_file(file):
            cause = 'as by "Unicode" in Notepad or > in PowerShell'
            said = f"{shortened(file, 1000)} is saved as UTF-16, {cause}; save it as UTF-8"
            return Remark("utf16", said)
    return None


def of_the_language(evidence: Evidence) -> Iterator[Remark]:
    sources = evidence.sources
    file = next(iter(sources.contents), None)
    verdict = evidence.judged.verdict if evidence.judged else Verdict.CE
    clues = Clues(evidence.messages, verdict, file, evidence.call)
    for adviser in dict.fromkeys(sources.patterns.advisers):
        if advice := adviser(clues):
            place = sources.first(advice.pattern) if advice.pattern else None
            if place or not advice.needs_line:
                yield Remark(advice.kind, advice.message + advice.to_type, place, advice.to_type)


def absent_program(evidence: Evidence) -> Remark | None:
    given, judged = evidence.given, evidence.judged
    if (
        isinstance(given, str)
        or not judged
        or judged.verdict is not Verdict.RE
        or judged.run.took_input
    ):
        return None
    lines = [line for line in evidence.messages.splitlines()[:9] if NOT_FOUND.search(line)]
    for word in given[1:]:
        is_named = any(re.search(rf"(?<![\w.]){re.escape(word)}(?![\w./])", s) for s in lines)
        if word and is_named and not word.startswith("-") and not os.path.exists(word):
            ends = [end for row in languages.LANGUAGES for end in row.suffixes.split()]
            files = [stem + end for stem in (word, os.path.splitext(word)[0]) for end in ends]
            advice = "check the name, and the folder that you are in"
            if source := next(filter(os.path.isfile, files), None):
                advice = f"give the source instead: {evidence.call(source)}"
            said = f"{shortened(given[0], 1000)} did not find {shortened(word, 1000)}"
            return Remark("absent_program", f"{said}, so the program never started; {advice}")
    return None


def unread_input(evidence: Evidence) -> Remark | None:
    """Return a hint if the program never reads standard input.

    This takes one more run, unless the failing run was seen to read.
    """
    runner, judged, sources = evidence.runner, evidence.judged, evidence.sources
    if not runner or not judged or judged.run.took_input or sources.first(r"\bmmap\b"):
        return None
    if judged.run.interaction:
        return None
    if not judged.case.input.strip() or (runner.task.files and runner.task.files.input):
        return None
    opened = opened_file(evidence, runner.program, judged.verdict)
    guarded = guarded_opening(sources, runner.task.site)
    # A program may well crash, or hang, before it comes to read.
    if not (opened or guarded) and (
        judged.verdict is not Verdict.WA or not runner.task.needs_input
    ):
        return None
    seconds = TO_READ if judged.verdict is Verdict.TLE else TO_READ + 3 * judged.run.seconds
    piped = runner.within(seconds).run(judged.case, is_piped=True)
    if piped.took_input or not (opened or guarded or piped.exit_code == judged.run.exit_code):
        return None
    if guarded:
        said = f"{runner.task.site.name} does not define ONLINE_JUDGE, so the program opens a file"
        return Remark("macro", f"{said} there too: read standard input instead", guarded)
    if not opened:
        said = "the program never read standard input, which is where the case is given"
        return Remark("unread_input", said)
    name, place = opened
    said = f"the program opens {quoted(name, 200)} for its input, but a judge gives no such file"
    option = files_option(runner.task, name, ".in")
    return Remark("input_file", f"{said}: read standard input instead{option}", place, option)


def files_option(task: Task, name: str, suffix: str) -> str:
    """Return advice to add `--files`, if the task itself may have asked for a file of this name."""
    stem = name.removesuffix(suffix)
    if not task.takes_files or stem == name or not re.fullmatch(r"\w[\w.-]*", stem):
        return ""
    return f"; if the task has {stem}.in and {stem}.out in place of the streams, add --files {stem}"


def unused_files(evidence: Evidence) -> Remark | None:
    runner, judged, sources = evidence.runner, evidence.judged, evidence.sources
    if not (runner and judged and (files := runner.task.files)) or judged.run.output:
        return None
    has_left_none = judged.verdict is Verdict.WA and bool(files.output)
    name = Path(files.input or files.output).stem
    lacks_name = (
        judged.verdict is Verdict.RE and sources.is_known and not sources.first(re.escape(name))
    )
    if not (has_left_none or lacks_name):
        return None
    reads, writes = files.input or "standard input", files.output or "standard output"
    said = f"this task reads {reads} and writes {writes}"
    cause = "left nothing in that file" if has_left_none else "does not name them"
    return Remark("named_files", printable(f"{said}, but the program {cause}"))


def guarded_opening(sources: Sources, site: Site) -> Place | None:
    """Find a file that is opened just under a test for ONLINE_JUDGE, if the site lacks it."""
    for place, _ in [] if "ONLINE_JUDGE" in site.macros else sources.search(OPENS):
        above = sources.lines(place.file)[max(0, place.line - 1 - GUARDED) : place.line]
        if re.search(IF_NO_MACRO, "\n".join(above), re.MULTILINE):
            return place
    return None


def opened_file(evidence: Evidence, program: Program, verdict: Verdict) -> tuple[str, Place] | None:
    sources, built, language = evidence.sources, program.built, program.submission.language
    would_say = verdict is not Verdict.WA and language and language.raises_without_file
    is_doubtful = would_say or sources.first(ONLY_IF_THERE)
    if (is_doubtful and not re.search(NO_FILE, evidence.messages)) or not sources.first(OPENS):
        return None
    for place, match in sources.search(FILE_NAME):
        name = match[1].replace("\\\\", "\\")
        statement = next((part for part in match.string.split(";") if match[0] in part), "")
        is_left_out = False
        if built and built.toolchain.language.preprocess:  # An #ifdef may have left the name out.
            is_left_out = not any(name.encode() in file.read_bytes() for file in built.files())
        if not is_left_out and not re.search(WRITES, statement):
            return name, place
    return None


def second_file(evidence: Evidence) -> Remark | None:
    sources = evidence.sources
    name = next(files_named(sources.patterns.missing_neighbours, evidence.messages), None)
    if not (sources.sandbox and name):
        return None
    if not os.path.isfile(os.path.join(os.path.dirname(str(evidence.given)), name)):
        return None
    said = f"{name} is out of sight, since it may be someone else's"
    return Remark("second_file", f"{said}: hand in one file, as on a judge")


def output_file(evidence: Evidence) -> Remark | None:
    if not (judged := evidence.judged) or judged.verdict is not Verdict.WA or not judged.run.files:
        return None
    if not evidence.runner or ((files := evidence.runner.task.files) and files.output):
        return None
    name = judged.run.files[0]
    said = f"the program wrote to {quoted(name, 200)} and printed nothing"
    place = evidence.sources.first(re.escape(name))
    option = "" if files else files_option(evidence.runner.task, name, ".out")
    advice = f"a judge reads only standard output{option}"
    return Remark("output_file", f"{said}: {advice}", place, option)


def prompt(evidence: Evidence) -> Remark | None:
    if not (judged := evidence.judged) or not judged.mistake or judged.accepted_by:
        return None
    find = text_among_numbers if judged.mistake.is_stray else text_in_the_way
    if not (found := find(evidence, judged)):
        return None
    text, place = found
    shown = "text" if "\ufffd" in text else quoted(text, 60)
    said = f"the program prints {shown}, and a judge takes that for part of the answer"
    return Remark(
        "prompt", f"{said}: print no prompt, label or debugging on standard output", place
    )


def text_in_the_way(evidence: Evidence, judged: JudgedRun) -> tuple[str, Place | None] | None:
    """Find a string of the source without which the output would be right.

    This is how a prompt is found where the answer itself may have words.
    """
    output, expected = judged.run.output, judged.case.expected.lower()
    found: list[tuple[str, Place]] = []
    for place, string in islice(evidence.sources.search(STRING), 10 * MOST_PROMPTS):
        # Only the text before the first placeholder is printed as it stands.
        text = re.split("[{%]", string[2])[0].replace("\\n", " ").strip()
        is_text = re.search(LIKE_A_PROMPT, text) and text.encode().lower() not in expected
        if is_text and text.encode() in output and len(found) < MOST_PROMPTS:
            output = output.replace(text.encode(), b" ")
            found.append((text, place))
    return found[0] if found and evidence.would_accept(output) else None


def text_among_numbers(evidence: Evidence, judged: JudgedRun) -> tuple[str, Place | None] | None:
    # The output is decoded as the source is.
    output = judged.run.output[:4096].decode(errors="replace")
    if not (stray := re.search(r"[^\d\n]*(?:[^\W\d]|[>?:=\ufffd])[^\d\n]*", output)):
        return None
    text = stray[0].strip()
    if re.fullmatch(VALUES, text):  # Printing such a value is a different fault.
        return None
    # Only text that the author wrote counts as a prompt.
    start = re.escape(re.split(r"(?<=[:?>=]) ?(?=\w)", text)[0].strip())
    place = evidence.sources.first(rf"""["'`](?:\s|\\n)*{start}""")
    if not (place or (not evidence.sources.is_known and re.search(r"\w\s?[:?>]$", text))):
        return None
    return text, place


def separators(evidence: Evidence) -> Remark | None:
    if not (judged := evidence.judged) or judged.verdict is not Verdict.WA:
        return None
    output, expected = judged.run.output, judged.case.expected
    items = "words" if re.search(rb"[^\s\d.-]", expected) else "numbers"
    joined = expected.translate(None, b" \t\r\n")
    if output.strip() == joined != expected.strip():
        return Remark("separators", f"the {items} need white space between them")
    bare = re.sub(rb"[][(){},;'\"]", b" ", output)
    if bare == output or not evidence.would_accept(bare):
        return None
    said = f"the {items} are right on this case, but only white space may stand between them"
    return Remark("separators", said)


def exit_code(evidence: Evidence) -> Remark | None:
    if (
        not (judged := evidence.judged)
        or judged.verdict is not Verdict.RE
        or evidence.messages.strip()
    ):
        return None
    if not 0 < judged.run.exit_code < 256 or not evidence.would_accept(judged.run.output):
        return None
    said = "the answer is right, but a judge takes any exit code other than 0 for a crash"
    for advice in evidence.sources.patterns.chance_exits:
        if place := evidence.sources.first(advice.pattern):
            return Remark(advice.kind, f"{said}: {advice.message}", place)
    return Remark("exit_code", f"{said}: end with 0")


def windows(evidence: Evidence) -> Remark | None:
    sources, judged = evidence.sources, evidence.judged
    if not host.IS_WINDOWS or (judged and judged.verdict not in (Verdict.WA, Verdict.RE)):
        return None
    place = next(filter(None, map(sources.first, sources.patterns.differences)), None)
    said = "this line may do something else on Windows than on a judge's Linux, and be right there"
    return Remark("windows", f"{said}; do without it, or judge in WSL", place) if place else None


def flush(evidence: Evidence) -> Remark | None:
    runner, judged = evidence.runner, evidence.judged
    if not (runner and judged and (interaction := judged.run.interaction)):
        return None
    # Where a timer cannot be ruled out, a deadlock lasts until the limit on idling.
    were_both_idle = judged.run.stop is StopReason.IDLE_LIMIT and interaction.interactor.stop
    if not (judged.run.stop is StopReason.DEADLOCK or were_both_idle):
        return None
    if interaction.is_output_full:
        said = "the program prints on without reading the replies, until neither side has any room"
        return Remark("flush", f"{said}: read each reply before the next question")
    language = runner.program.submission.language
    cure = (language and language.flush) or "flush standard output after each line"
    if judged.run.dialogue and judged.run.dialogue.lacks_line_end:
        return Remark("flush", f"the program's last line has no line end: print one, and {cure}")
    said = f"a line reaches the interactor only when it is flushed: {cure}"
    other = "If the program does that, it reads more than the interactor has sent"
    other += ", or it sleeps" if were_both_idle else ""
    for_its_author = ". An interactor of your own has to flush too"
    return Remark("flush", f"{said}. {other}{for_its_author}", to_type=for_its_author)


Hint = Callable[[Evidence], Remark | None]
# After any of these, the program has not had its real input, so nothing else about it matters.
DECISIVE: tuple[Hint, ...] = utf16, absent_program, unread_input
OTHERS: tuple[Hint, ...] = (
    flush,
    second_file,
    output_file,
    unused_files,
    prompt,
    separators,
    exit_code,
    windows,
)


def decisive(evidence: Evidence) -> Remark | None:
    return next(filter(None, (hint(evidence) for hint in DECISIVE)), None)


def others(evidence: Evidence) -> list[Remark]:
    return [*of_the_language(evidence), *filter(None, (hint(evidence) for hint in OTHERS))]
