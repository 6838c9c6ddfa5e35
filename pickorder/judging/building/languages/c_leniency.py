"""C that GCC 13 and Clang 14 take with a warning, and that their later versions refuse."""

from pickorder.judging.building.languages.c_systems import is_gcc, major
from pickorder.judging.building.languages.c_warnings import WARNING
from pickorder.judging.building.languages.language import Leniency
from pickorder.wording import shortened

FIRST_STRICT_GCC = 14
IN_BOTH = "implicit-int implicit-function-declaration int-conversion incompatible-pointer-types"
IN_GCC = [*IN_BOTH.split(), "return-mismatch", "declaration-missing-parameter-type"]
IN_CLANG = [*IN_BOTH.split(), "incompatible-function-pointer-types", "return-type"]


def flags(version: str) -> list[str]:
    if is_gcc(version):
        return ["-fpermissive"] if major(version) >= FIRST_STRICT_GCC else []
    return [f"-Wno-error={option}" for option in IN_CLANG] if "clang" in version else []


def note(messages: str) -> str:
    for where, message, option in WARNING.findall(messages):
        if option in (*IN_GCC, "incompatible-function-pointer-types"):
            said = f"GCC {FIRST_STRICT_GCC} and later refuse line {where.rpartition(':')[2]}"
            return f"{said}, which older compilers take: {shortened(message, 200)}"
    return ""


LENIENCY = Leniency(flags, note)
