"""Commands are quoted for the user's shell: PowerShell on Windows, and a POSIX shell elsewhere.

The quoted commands are only shown to the user. Pickorder runs nothing through a shell.
"""

import re
import shlex
from collections.abc import Iterable

from pickorder import host

# PowerShell splits an unquoted option such as -Dfile.encoding=UTF-8 at a dot or a colon.
BARE_IN_POWERSHELL = r"-[\w=+-]*|[\w./\\][\w./\\:=+-]*"
QUOTES = "['\u2018-\u201b]"  # PowerShell treats all of these as a single quote.


def join(words: Iterable[str]) -> str:
    return " ".join(map(for_powershell if host.IS_WINDOWS else shlex.quote, words))


def for_powershell(word: str) -> str:
    if re.fullmatch(BARE_IN_POWERSHELL, word):
        return word
    return "'" + re.sub(QUOTES, r"\g<0>\g<0>", word) + "'"


def split(text: str) -> list[str]:
    """Split a variable such as CXXFLAGS into words. Raise ValueError if it is badly quoted."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if host.IS_WINDOWS:
        lexer.escape = ""  # On Windows, a backslash separates folders.
    return list(lexer)


def as_path(word: str) -> str:
    """Return a path in a form that no command takes for an option."""
    return f"./{word}" if word.startswith("-") else word
