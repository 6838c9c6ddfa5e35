"""These options make GCC and Clang build a program that checks itself as it runs."""

import re

from pickorder import host
from pickorder.judging.building.languages.c_systems import major
from pickorder.judging.building.languages.language import Sanitizers

FLAGS = (
    "-g1 -w -fno-omit-frame-pointer -fno-optimize-sibling-calls -U_FORTIFY_SOURCE "
    "-fsanitize=address,undefined -fno-sanitize-recover=all "
    # Correct programs use 1 << 31, memcpy(0, 0, 0) and the like, and compilers do what is meant.
    "-fno-sanitize=shift-base,nonnull-attribute,alignment,vptr"
)
ASSERTIONS = (
    "-D_GLIBCXX_ASSERTIONS -D_GLIBCXX_SANITIZE_VECTOR "
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"
)
# These check indices and iterators, but make a binary search or a heap operation take linear time.
SLOW_ASSERTIONS = "-D_GLIBCXX_DEBUG -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"
# GCC has this option from version 12 on, and Clang had it before.
FILLER, FIRST_WITH_FILLER = "-ftrivial-auto-var-init=pattern", 12
VARIABLES = {
    "ASAN_OPTIONS": (
        # These errors are all harmless.
        "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0"
        ":handle_abort=1:handle_sigill=1:handle_sigtrap=1"  # These give a failed assertion a trace.
        ":allow_addr2line=1:verify_asan_link_order=0:quarantine_size_mb=64:print_legend=0"
    ),
    "UBSAN_OPTIONS": "print_stacktrace=1",
    "MallocNanoZone": "0",  # Otherwise a Mac complains that the sanitizer has taken its addresses.
}
CANNOT_START = re.compile(
    r"Shadow memory range interleaves.*|ReserveShadowMemoryRange failed.*|Sanitizer CHECK failed"
    r"|error while loading shared libraries.*|Library not loaded.*"
    r"|(?:AddressSanitizer:DEADLYSIGNAL\n){9}"
)
IN_THE_WAY = "-static", "-s"  # These are dropped from the user's own flags.
FIRST_WITH_ASSERTIONS = 8  # Before this version of GCC, a vector had only the slow assertions.
NOT_ON_WINDOWS = (
    "MinGW has no sanitizers, so an index past a plain array, a bad pointer, an overflow and "
    "a variable with no value were not looked for"
)
ONLY_THE_LIBRARY = "; only the library's own checks were used, as on a vector's index"


def flags(version: str, for_small_cases: bool) -> list[str]:
    # With all these checks, optimising takes the compiler five times as long.
    chosen = [FLAGS, "-O0", SLOW_ASSERTIONS] if for_small_cases else [FLAGS, "-O1", ASSERTIONS]
    if for_small_cases and major(version) >= FIRST_WITH_FILLER:
        chosen.append(FILLER)
    return " ".join(chosen).split()


def c_flags(version: str, for_small_cases: bool) -> list[str]:
    """Return the flags for C, where an `inline` function must link even if it is not inlined."""
    return [*flags(version, for_small_cases), "-fgnu89-inline"]


def library_flags(version: str, for_small_cases: bool) -> list[str]:
    is_slow = for_small_cases or major(version) < FIRST_WITH_ASSERTIONS
    return ["-w", "-O1", *(SLOW_ASSERTIONS if is_slow else ASSERTIONS).split()]


if host.IS_WINDOWS:
    FOR_C = Sanitizers(None, (), {}, CANNOT_START, NOT_ON_WINDOWS)
    FOR_CPP = Sanitizers(library_flags, (), {}, CANNOT_START, NOT_ON_WINDOWS + ONLY_THE_LIBRARY)
else:
    FOR_C = Sanitizers(c_flags, IN_THE_WAY, VARIABLES, CANNOT_START)
    FOR_CPP = Sanitizers(flags, IN_THE_WAY, VARIABLES, CANNOT_START)
