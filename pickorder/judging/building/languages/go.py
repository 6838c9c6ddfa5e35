"""Go programs are built with `go build`, and their panics are recognised here."""

from pickorder.judging.building.languages.language import Language, ToolCache
from pickorder.judging.building.languages.patterns import (
    NO_LIBRARY,
    TOO_OLD,
    LanguagePatterns,
    Trace,
    TraceSignal,
    first,
)

# From 1.20 on, Go comes with no package compiled. These bring in most others that contestants use.
USUAL_PACKAGES = "bufio bytes container/heap container/list fmt math os sort strconv strings"
IMPORTS = "".join(f'import _ "{package}"\n' for package in USUAL_PACKAGES.split())


def trace(text: str) -> Trace | None:
    panic = first(r"^(?:panic|fatal error): .*", text)
    return Trace(panic[0].rstrip(), panic.start()) if panic and "\ngoroutine " in text else None


GO = Language(
    "Go",
    LanguagePatterns(
        readers=(trace,),
        out_of_memory=(rb"out of memory\s*$",),
        trace_signals=(TraceSignal("SIGQUIT", "^SIGQUIT"),),
        environment_errors=(
            (r'(?:no required module provides|cannot find) package "?([^\s":;]+)', NO_LIBRARY),
            (r"package (\S+) is not in (?:GOROOT|std)", NO_LIBRARY),
            (r"undefined: (min|max|clear)$", TOO_OLD),
        ),
    ),
    suffixes=".go",
    entry=r"\bfunc\s+main\s*\(",
    codes="go",
    tools=("go",),
    install="Go",
    debian="golang-go",
    version="{tool} version",
    environment=("GOROOT", "GOFLAGS", "GOOS", "GOARCH", "GOEXPERIMENT", "GOTOOLCHAIN", "CGO_*"),
    homes=("$GOROOT",),
    tool_cache=ToolCache("GOCACHE", f"package main\n{IMPORTS}func main() {{}}"),
    copy="submitted.go",
    build="{tool} build -o {out}/program.exe {source} {others}",
    empty="package main\nfunc main() {}",
    flush="call Flush() on your bufio.Writer after each line",
)
