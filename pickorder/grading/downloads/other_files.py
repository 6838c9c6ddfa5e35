"""These patterns recognise the files that are not sources in a supported language."""

import re
from pathlib import PurePosixPath

from pickorder.judging.building.languages import OTHER_SUFFIXES
from pickorder.judging.verdict import Verdict

# Our own feedback has files of these names.
REPORT, FOR_MOODLE, FEEDBACK_LIST = "report.txt", "moodle-feedback.zip", ".pickorder-feedback"
REPORT_PAGE, CLASS_PAGE = "report.html", "class.html"
GLANCE = 2**16  # bytes of a text, in which to look for code
OTHER_ARCHIVES = (".rar", ".7z", ".egg", ".alz", ".zipx", ".gz", ".bz2", ".xz", ".zst", ".jar")
MORE_LANGUAGES = """.ipynb .pyw .pyx .r .rmd .m .mm .vb .bas .dart .f .f90 .f95 .asm .adb .cob .clj
    .cr .elm .erl .ex .exs .groovy .kts .nim .pp .dpr .rkt .scm .sql .sb3 .tsx .jsx .v .ino .cu"""
OTHER_LANGUAGES = (*OTHER_SUFFIXES.split(), *MORE_LANGUAGES.split())
TEXTS = ("", ".txt", ".text", ".html", ".htm", ".rtf", ".md")
CODE = re.compile(
    r"#\s*include\b|\b(?:int|void|fun|func|fn) main\b|\bdef \w+\(|\b(?:input|printf?|scanf)\("
    r"|\bconsole\.log\(|\bSystem\.out\.|\bsys\.stdin\b|\bcout\b"
)
# These files come with a project or with the task, and are nobody's answer to it.
BESIDE_THE_WORK = re.compile(
    r"(?:readme|licen[cs]e|makefile|cmakelists|requirements|pom|gradlew|thumbs|desktop)(?:\.\w+)?"
    r"|(?:in|out)put\w*\.txt|.*\.(?:in|ans|out|iml|sln|vcxproj|filters|user|cbp|layout|depend|gradle"
    r"|toml|lock|mod|sum|json|ya?ml|cfg|ini|properties|csv|tsv|xlsx?|ods|log)",
    re.IGNORECASE,
)
# A Word file, a PDF, rich text, a picture, a web page or a notebook starts with one of these.
DOCUMENT = re.compile(
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|%PDF|\{\\rtf|\x89PNG|\xff\xd8\xff|\s*<(?i:!doctype|html)"
    rb'|\s*\{\s*"(?:cells|nbformat|metadata)"\s*:'
)
OUR_PAGE = re.compile(r'<!DOCTYPE html>\s*<html lang="en" class="graded-')
OUR_REPORT = re.compile(
    rf".*: (?:[0-9.]+ of [0-9.]+ points|not marked yet)$|^(?:{'|'.join(Verdict)}): [a-z]"
    r"|^subtask +verdict +points$|" + OUR_PAGE.pattern,
    re.M,
)


def is_text(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in TEXTS and not is_beside_the_work(name)


def is_beside_the_work(name: str) -> bool:
    return bool(BESIDE_THE_WORK.fullmatch(PurePosixPath(name).name))


def looks_like_code(text: str) -> bool:
    return "\0" not in text and bool(CODE.search(text))
