"""A second build of a C or C++ program, which stops at its first undefined step."""

import re
from dataclasses import replace

from pickorder.judging.limits import Limits
from pickorder.judging.program import Program, command_of
from pickorder.judging.runner import Run
from pickorder.wording import as_text, shortened

FLAGS = (
    "-g1 -w -fno-omit-frame-pointer -fno-optimize-sibling-calls -U_FORTIFY_SOURCE "
    "-fsanitize=address,undefined -fno-sanitize-recover=all "
    # Right programs do these, and compilers do what is meant: 1 << 31, memcpy(0, 0, 0), and so on.
    "-fno-sanitize=shift-base,nonnull-attribute,alignment,vptr"
)
C_FLAGS = "-fgnu89-inline"  # an `inline` function that is no longer inlined must still link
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
TO_START = 1  # seconds
SLOWDOWN, GROWTH, OWN_MEGABYTES = 10, 4, 256


class Missing(Exception):
    """Its text says why there are no sanitizers for this program."""


def widened(limits: Limits) -> Limits:
    """The stack ends well within the memory, so that an overflow is reported as one."""
    megabytes = GROWTH * limits.megabytes + OWN_MEGABYTES
    return Limits(SLOWDOWN * limits.seconds, megabytes, stack_megabytes=2 * limits.megabytes)


def sanitized(program: Program, for_small_cases: bool) -> Program:
    """Its `built` stays the plain build, from which the other kind can be made too."""
    if not (plain := program.built) or not plain.toolchain.language.has_sanitizers:
        raise Missing("sanitizers are for C and C++ source files")
    tools = plain.toolchain
    flags = [FLAGS, C_FLAGS if tools.language.name == "C" else ""]
    # With all these checks, optimising takes the compiler five times as long.
    flags += ["-O0", SLOW_ASSERTIONS] if for_small_cases else ["-O1", ASSERTIONS]
    version = re.search(r"(\d+)\.\d+\.\d+", tools.version)
    if for_small_cases and version and int(version[1]) >= FIRST_WITH_FILLER:
        flags.append(FILLER)
    own = [word for word in tools.flags if word not in ("-static", "-s")]
    link = [word for word in tools.link if word not in ("-static", "-s")]
    tools = replace(tools, flags=own + " ".join(flags).split(), link=link)
    out = plain.out.with_name("thorough" if for_small_cases else "sanitized")
    built = replace(plain, toolchain=tools, out=out)
    if (result := built.compile()).exit_code:
        lines = as_text(result.stdout).splitlines() or ["no message"]
        cause = next((line for line in lines if re.search("error|cannot find", line)), lines[0])
        raise Missing(f"the compiler cannot build with sanitizers ({shortened(cause, 160)})")
    return replace(program, command=command_of(built), variables=VARIABLES)


def check_start(result: Run) -> None:
    if cause := CANNOT_START.search(as_text(result.stderr)):
        said = shortened(cause[0].splitlines()[0], 160)
        raise Missing(f"the sanitizers cannot start on this machine ({said})")
