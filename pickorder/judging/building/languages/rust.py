"""Rust programs are built with rustc, and their panics are recognised here."""

import re
from collections.abc import Iterator

from pickorder import host
from pickorder.judging.building.languages import native
from pickorder.judging.building.languages.language import Language, SlowIo
from pickorder.judging.building.languages.patterns import (
    NO_LIBRARY,
    TOO_OLD,
    LanguagePatterns,
    Trace,
    first,
)

THREAD = r"thread '[^'\n]{0,99}'(?: \(\d+\))?"
# This matches both the old and the new form of a panic message.
PANIC = THREAD + r" panicked at (?:'(.{0,999})', .*|.{0,999}:\r?\n(.*))"
OVERFLOW = THREAD + " has overflowed its stack"
SLOW_PRINTING = SlowIo(
    "slow_printing",
    r"stdio6_+print",
    "println!",
    "wrap stdout().lock() in a BufWriter, and write to that with writeln!",
)


def trace(text: str) -> Trace | None:
    if panic := first(PANIC, text):
        return Trace(f"panic: {panic[1] or panic[2]}".rstrip(), panic.start())
    overflow = first(OVERFLOW, text)
    return Trace("stack overflow", overflow.start()) if overflow else None


def modules(source: str) -> Iterator[str]:
    for name in re.findall(r"\bmod\s+(\w+)\s*;", source):
        yield from (f"{name}.rs", f"{name}/")


def system_flags(source: str, version: str) -> list[str]:
    return ["-C", f"link-arg={native.MAC_STACK}"] if host.IS_MAC else []


RUST = Language(
    "Rust",
    LanguagePatterns(
        readers=(trace,),
        out_of_memory=(rb"allocation of \d+ bytes failed",),
        overflows=(OVERFLOW.encode(),),
        noise=("note: run with `RUST_",),
        neighbours=(modules,),
        environment_errors=(
            (
                r"(?:unresolved import|find crate for|not found for module) `(?!std)(\w+)",
                NO_LIBRARY,
            ),
            (r"use of unstable library feature ['`](\w+)", TOO_OLD),
        ),
    ),
    suffixes=".rs",
    entry=r"\bfn\s+main\s*\(",
    codes="rust",
    tools=("rustc",),
    install="Rust",
    debian="rustc",
    environment=("RUSTUP_*", "RUSTC_*", "CARGO_HOME"),
    homes=("$RUSTUP_HOME", "~/.rustup"),
    standards={f"Rust {edition}": edition for edition in ("2021", "2018", "2024", "2015")},
    copy="submitted.rs",
    build=(
        "{tool} {system} {site} -C debuginfo=1 --edition {standard} -o {out}/program.exe {source}"
    ),
    system=system_flags,
    has_system_stack=lambda _: True,
    empty="fn main() {}",
    # The sampler is built with cc, which rustc also needs for linking.
    sampler=native.sampler("cc", [SLOW_PRINTING]),
    flush="call flush() on stdout, or on your BufWriter, after each line",
)
