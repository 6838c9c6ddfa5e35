"""C and C++ programs are built with GCC or Clang."""

import re
from dataclasses import replace

from pickorder import host
from pickorder.judging.building.languages import (
    c_findings,
    c_header,
    c_sanitizers,
    c_systems,
    c_warnings,
    native,
)
from pickorder.judging.building.languages.language import CommonHeader, Language, LineByLine, SlowIo
from pickorder.judging.building.languages.patterns import (
    NO_LIBRARY,
    Advice,
    Clues,
    LanguagePatterns,
    TraceSignal,
)

# -g1 adds a table of lines for the sampler, and changes no step of the program.
START = "{tool} -O2 -g1 {macros} {site} {standard} {warnings} {leniency} {flags} {header}"
END = "{system} -x none -o {out}/program.exe {link} -lm"
PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "COMPILER_PATH", "LIBRARY_PATH")
NO_HEADER = r"\b(bits/stdc\+\+\.h|iostream|cstdio|vector|algorithm)(?:'? file not found|: No such)"
NO_ATCODER_LIBRARY = r"\batcoder/[\w.]+(?:' file not found|: No such)"
PAST_THE_BUFFER = r"sync_with_stdio|\b(?:write|fork|_[Ee]xit|quick_exit)\s*\("
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"(.+?)"', re.MULTILINE)
IN_BRACKETS = re.compile(r"^[ \t]*#[ \t]*include[ \t]*<(.+?\.\w+)>", re.MULTILINE)
STANDARD_HEADERS = """assert complex ctype errno fcntl fenv float inttypes limits locale malloc math
    memory search signal stdarg stdbool stddef stdint stdio stdlib string strings time unistd wchar
    bits/stdc++"""
OF_WINDOWS = (
    r"\w*(?:scanf|printf|str\w+|mem\w+|gets|fopen|reopen|time)_s|errno_t|__int64|_tmain|_?getche?"
    r"|_?kbhit|__m(?:ax|in)|__forceinline|__declspec|_Bit[Ss]can\w+|_u?mul128|_abs64|_atoi64"
    r"|_?i(?:64)?toa|_?str(?:rev|lwr|upr|n?icmp|cmpi)|_countof|_getchar_nolock|__popcnt\w*|gets"
)
UNKNOWN = r"(?:error|undefined reference|Undefined symbol)[^\n]{0,80}?['`\u2018]"
ENVIRONMENT_ERRORS = (
    (r"error: '?([^'\n]+?)(?:: No such file|' file not found)", NO_LIBRARY),
    (rf"{UNKNOWN}({OF_WINDOWS})['\u2019]", r"it uses \1, which compilers on Windows have"),
    (r"main. must return .int", "it has `void main`, which Visual Studio allows"),
    (r"error: (?:stray .\\37[67]|UTF-16)", "one of its files is saved as UTF-16"),
)
VOID_MAIN = Advice(
    "exit_code",
    "declare `int main`, and end it with `return 0;`",
    r"\bvoid\s+main\s*\(\s*(?:void)?\s*\)",
)
# The patterns are for the library's functions, by the names that the linker knows.
SLOW_IO = (
    SlowIo(
        "slow_reading",
        r"stdio_sync_filebuf.*(?:underflow|uflow)|\b_IO_(?:un)?getc\b|\((?:un)?getc\+",
        "reading one character at a time",
        "for cin, start main with ios::sync_with_stdio(false); cin.tie(nullptr);",
    ),
    SlowIo(
        "slow_printing",
        r"_ZNSo5flushEv|\((?:_IO_)?fflush\+",
        "sending the output line by line",
        'do not flush; in C++, call cin.tie(nullptr), and print "\\n" in place of endl',
    ),
)


def gcc_header(clues: Clues) -> Advice | None:
    missing = re.search(NO_HEADER, clues.messages)
    if not (clues.is_compile_error and clues.file and missing):
        return None
    if clues.file.endswith(".c"):
        return Advice("cpp_as_c", "this is C++, but a name that ends in .c means C; use .cpp")
    if not missing[1].startswith("bits"):
        return None
    call = clues.judge_call(clues.file)
    install = f", or install GCC (brew install gcc) and name its version, as in: CXX=g++-15 {call}"
    if host.IS_WINDOWS:
        install = ", or install MinGW's g++"
    return Advice(
        "gcc_header",
        "bits/stdc++.h belongs to GCC's library, which this compiler does not use (on a Mac, g++ "
        "is Apple's Clang). Include <iostream>, <vector> and the others by name",
        to_type=install,
    )


def atcoder_library(clues: Clues) -> Advice | None:
    if not (clues.is_compile_error and re.search(NO_ATCODER_LIBRARY, clues.messages)):
        return None
    said = "AtCoder has this library, and this machine does not: download the AtCoder Library"
    return Advice("atcoder_library", f"{said}, and set CPATH to the folder that holds `atcoder`")


def visual_studio(clues: Clues) -> Advice | None:
    lines = (line for line in clues.messages.splitlines() if re.search("undef|declared", line))
    missing = re.search(r"\b(\w?(?:scanf|printf))_s\b", "\n".join(lines))
    if not (clues.is_compile_error and missing):
        return None
    said = f"{missing[0]} is Visual Studio's, and GCC and Clang lack it: use {missing[1]}"
    return Advice("visual_studio", said, missing[0])


PATTERNS = LanguagePatterns(
    readers=(c_findings.failed_check, c_findings.aborted),
    out_of_memory=(rb"std::bad_alloc", rb"out of memory\s*$"),
    noise=(r"\s*#\d+ 0x\w+ in (?:_start|__libc_start)", "={20}", "AddressSanitizer:DEADLYSIGNAL"),
    endings=("Shadow bytes around",),
    # Only a build with sanitizers answers this signal.
    trace_signals=(TraceSignal("SIGABRT", "==ERROR"),),
    neighbours=(INCLUDE.findall,),
    missing_neighbours=((r"error: '?([\w.-]+)(?:: No such file|' file not found)", ""),),
    searched=(IN_BRACKETS.findall,),
    environment_errors=ENVIRONMENT_ERRORS,
    # These come from a linker.
    plain_errors=("undefined reference to .*", r"Undefined symbols .*\n.*"),
    warnings=(c_warnings.real_faults,),
    advisers=(gcc_header, atcoder_library, visual_studio, c_systems.narrow_long),
    differences=(r"\b(?:_?WIN(?:32|64)|\w+_unlocked|uint|mmap)\b|<sys/resource",),
    chance_exits=(VOID_MAIN,),
)
C = Language(
    "C",
    PATTERNS,
    suffixes=".c",
    codes="c cgmp",
    headers=".h .hh .hpp .hxx .inl .tpp",
    entry=r"\bmain\s*\(",
    tools=("gcc", "clang", "cc"),
    install="gcc or clang",
    tool_variable="CC",
    flag_variables="CPPFLAGS CFLAGS",
    link_variables="LDFLAGS LDLIBS",
    path_variable="CPATH",
    environment=("GCC_*", "CCC_*", "LD_RUN_PATH", "SDKROOT", *PATHS),
    homes=tuple(f"${name}" for name in PATHS),
    libraries=("/usr/include", "/usr/local/include", *(f"${name}" for name in PATHS)),
    standards={"C17": "-std=gnu17", "C23": "-std=gnu2x", "C11": "-std=gnu11", "C90": "-std=gnu90"},
    build=START + " -x c {source} {others} " + END,
    preprocess=START + " -x c {source} {others} {system} -E",
    warnings=c_warnings.options,
    leniency=c_warnings.LENIENCY,
    lacks_standard=c_systems.lacks_standard,
    lacks_flag=c_systems.lacks_flag,
    system=c_systems.flags,
    on_windows=c_systems.on_windows,
    has_system_stack=lambda _: True,
    standard_modules=[f"{name}.h" for name in STANDARD_HEADERS.split()],
    empty="int main(void) { return 0; }",
    sanitizers=c_sanitizers.FOR_C,
    sampler=native.sampler("{tool}", SLOW_IO),
    # Git Bash's stdbuf has no effect on a program built by MinGW, and hides its exit code.
    line_by_line=None if host.IS_WINDOWS else LineByLine(PAST_THE_BUFFER, wrapper="stdbuf -oL"),
    flush="call fflush(stdout) after each line",
)
CPP = replace(
    C,
    name="C++",
    suffixes=".cpp .cc .cxx .c++ .C",
    codes="cpp cppgmp",
    flush="end each line with cout << endl, or call fflush(stdout) after printf",
    tools=("g++", "clang++", "c++"),
    install="g++ or clang++",
    tool_variable="CXX",
    flag_variables="CPPFLAGS CXXFLAGS",
    standards={  # Older compilers also know the names 2a and 2b.
        "C++20": "-std=gnu++2a",
        "C++17": "-std=gnu++17",
        "C++23": "-std=gnu++2b",
        "C++14": "-std=gnu++14",
    },
    build=START + " -x c++ {source} {others} " + END,
    preprocess=START + " -x c++ {source} {others} {system} -E",
    common_header=CommonHeader(
        c_header.NAME,
        c_header.applies,
        listing=START + " -x c++ {source} -M",
        build=START + " -x c++-header {source} -o {out}",
        flags="-isystem {folder} -fpch-preprocess",
    ),
    leniency=None,
    empty="#include <iostream>\nint main() { std::cout << 1; }",
    sanitizers=c_sanitizers.FOR_CPP,
)
