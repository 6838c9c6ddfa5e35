"""Rust."""

from pickorder.judging.building.languages.dialect import Dialect, Trace, first
from pickorder.judging.building.languages.language import Language
from pickorder.judging.system.limits import Allowance

THREAD = r"thread '[^'\n]{0,99}'(?: \(\d+\))?"
PANIC = THREAD + r" panicked at (?:'(.{0,999})', .*|.{0,999}:\r?\n(.*))"  # the old form, or the new
OVERFLOW = THREAD + " has overflowed its stack"


def trace(text: str) -> Trace | None:
    if panic := first(PANIC, text):
        return Trace(f"panic: {panic[1] or panic[2]}".rstrip(), panic.start())
    overflow = first(OVERFLOW, text)
    return Trace("stack overflow", overflow.start()) if overflow else None


RUST = Language(
    "Rust",
    Dialect(
        readers=(trace,),
        out_of_memory=(rb"allocation of \d+ bytes failed",),
        overflows=(OVERFLOW.encode(),),
        noise=("note: run with `RUST_",),
    ),
    Allowance(megabytes=16),
    suffixes=".rs",
    tools=("rustc",),
    install="Rust (on Debian, rustc)",
    environment=("RUSTUP_*", "RUSTC_*", "CARGO_HOME"),
    homes=("$RUSTUP_HOME", "~/.rustup"),
    standards={"Rust 2021": "2021", "Rust 2018": "2018", "Rust 2024": "2024"},
    copy="submitted.rs",
    build="{tool} -O --edition {standard} -o {out}/program.exe {source}",
    empty="fn main() {}",
)
