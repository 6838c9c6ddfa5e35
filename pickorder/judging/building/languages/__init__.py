"""Each supported language is defined here. sites.py has what a judge allows each of them."""

import re
from pathlib import PurePath

from pickorder.judging.building.languages.c import CPP, C
from pickorder.judging.building.languages.go import GO
from pickorder.judging.building.languages.javascript import JAVASCRIPT
from pickorder.judging.building.languages.jvm import JAVA, KOTLIN
from pickorder.judging.building.languages.language import Language as Language
from pickorder.judging.building.languages.patterns import LanguagePatterns, merged
from pickorder.judging.building.languages.python import PYPY, PYTHON
from pickorder.judging.building.languages.rust import RUST
from pickorder.judging.building.sites import Site
from pickorder.judging.system.launcher.tools import which

LANGUAGES = C, CPP, PYTHON, PYPY, JAVA, KOTLIN, JAVASCRIPT, RUST, GO
# These are the ICPC format's other languages. A file in no language at all is not a program.
OTHER_SUFFIXES = ".cs .d .fs .hs .jl .lisp .lua .ml .pas .php .pl .py2 .rb .scala .swift .ts .zig"
# An executable, or a command such as `env`, may be in any language. C's crash messages are the
# least certain sign, so they are tried last.
ANY_PATTERNS = merged([row.patterns for row in reversed(LANGUAGES)])
BY_SUFFIX = {suffix: row for row in reversed(LANGUAGES) for suffix in row.suffixes.split()}
UNSET = {name: None for row in LANGUAGES for name in row.unset}


def usual_suffixes() -> str:
    return " ".join(dict.fromkeys(row.suffixes.split()[0] for row in LANGUAGES))


def of_file(file: str) -> Language | None:
    suffix = PurePath(file).suffix
    return BY_SUFFIX.get(suffix) or BY_SUFFIX.get(suffix.lower())


def is_in(language: Language, file: str) -> bool:
    found = of_file(file)
    return bool(found and found.suffixes == language.suffixes)


def as_on(site: Site, language: Language) -> Language:
    """Return the site's stand-in for a language if it is installed, or else the language itself."""
    return installed(site.stand_ins.get(language.name, "")) or language


def installed(name: str) -> Language | None:
    row = next((row for row in LANGUAGES if row.name == name), None)
    return row if row and any(map(which, row.tools)) else None


def of_command(words: list[str]) -> Language | None:
    name = PurePath(words[0]).name.removesuffix(".exe")
    return next(
        (row for row in LANGUAGES if name and re.fullmatch(row.command_pattern, name)), None
    )


def patterns_of(language: Language | None) -> LanguagePatterns:
    return language.patterns if language else ANY_PATTERNS


def of_file_on(site: Site, file: str) -> Language | None:
    language = of_file(file)
    return language and as_on(site, language)
