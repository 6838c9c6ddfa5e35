"""GCC can precompile bits/stdc++.h, which is most of the work in building a contest program."""

import re
from collections.abc import Sequence

from pickorder import host
from pickorder.judging.building.languages.c_systems import is_gcc

NAME = "bits/stdc++.h"
COMMENT = r"//[^\n]*\n|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/"
# A macro or a pragma above the include may change what the header means.
COMES_FIRST = re.compile(rf'\ufeff?(?:\s|{COMMENT})*#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h[>"]')
# Any other flag may put code before the source, or make the compiler write further files.
USUAL_FLAG = re.compile(r"-(?:[DIOUWfgmw]|std=|isystem|pedantic|pipe|static)|[^-@]")


def applies(source: str, flags: Sequence[str], version: str) -> bool:
    # MinGW can crash on a precompiled header of this size, and a Mac's builds get further flags.
    if host.IS_WINDOWS or host.IS_MAC or not is_gcc(version):
        return False
    return bool(COMES_FIRST.match(source)) and all(map(USUAL_FLAG.match, flags))
