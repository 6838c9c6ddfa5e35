"""The options with which GCC and Clang build a program that checks itself."""

import re

from pickorder.judging.building.languages.language import Sanitizers

FLAGS = (
    "-g1 -w -fno-omit-frame-pointer -fno-optimize-sibling-calls -U_FORTIFY_SOURCE "
    "-fsanitize=address,undefined -fno-sanitize-recover=all "
    # Right programs do these, and compilers do what is meant: 1 << 31, memcpy(0, 0, 0), and so on.
    "-fno-sanitize=shift-base,nonnull-attribute,alignment,vptr"
)
ASSERTIONS = (
    "-D_GLIBCXX_ASSERTIONS -D_GLIBCXX_SANITIZE_VECTOR "
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"
)
# These know indices and iterators, but make a binary search or a heap's step take linear time.
SLOW_ASSERTIONS = "-D_GLIBCXX_DEBUG -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"
FILLER, FIRST_WITH_FILLER = "-ftrivial-auto-var-init=pattern", 12  # a version of GCC; Clang had it
VARIABLES = {
    "ASAN_OPTIONS": (
        "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0"  # all harmless
        ":handle_abort=1:handle_sigill=1:handle_sigtrap=1"  # so that an assertion has a trace
        ":allow_addr2line=1:verify_asan_link_order=0:quarantine_size_mb=64:print_legend=0"
    ),
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
CANNOT_START = re.compile(
    r"Shadow memory range interleaves.*|ReserveShadowMemoryRange failed.*|Sanitizer CHECK failed"
    r"|error while loading shared libraries.*|(?:AddressSanitizer:DEADLYSIGNAL\n){9}"
)
IN_THE_WAY = "-static", "-s"  # of the user's own flags


def flags(version: str, for_small_cases: bool) -> list[str]:
    # With all these checks, optimising takes the compiler five times as long.
    chosen = [FLAGS, "-O0", SLOW_ASSERTIONS] if for_small_cases else [FLAGS, "-O1", ASSERTIONS]
    major = re.search(r"(\d+)\.\d+\.\d+", version)
    if for_small_cases and major and int(major[1]) >= FIRST_WITH_FILLER:
        chosen.append(FILLER)
    return " ".join(chosen).split()


def c_flags(version: str, for_small_cases: bool) -> list[str]:
    """An `inline` function that is no longer inlined must still link."""
    return [*flags(version, for_small_cases), "-fgnu89-inline"]


FOR_C = Sanitizers(c_flags, IN_THE_WAY, VARIABLES, CANNOT_START)
FOR_CPP = Sanitizers(flags, IN_THE_WAY, VARIABLES, CANNOT_START)
