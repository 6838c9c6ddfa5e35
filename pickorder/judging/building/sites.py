"""The table of online judges: how each builds and runs a program, and the limits that it gives.

The rows for Kattis and DOMjudge follow problemtools' config/languages.yaml and DOMjudge's
sql/files/defaultdata. Baekjoon's is from contestants' notes. Languages go by their names.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import inf

from pickorder.judging.system.limits import Allowance, Limits


@dataclass(frozen=True, eq=False)
class Site:
    name: str  # empty for no judge in particular
    checker: str = ""  # for a problem that names none, as `--checker` would name it

    # Limits
    megabytes: float = 1024  # for a problem that states none, and so is the next
    output_megabytes: float = 8
    has_unlimited_stack: bool = False  # or else it is as large as the memory
    allowances: Mapping[str, Allowance] = field(default_factory=dict)

    # Building
    macros: tuple[str, ...] = ()  # programs use them to leave out their debugging
    flags: Mapping[str, str] = field(default_factory=dict)
    standards: Mapping[str, str] = field(default_factory=dict)  # where it offers only one
    stand_ins: Mapping[str, str] = field(default_factory=dict)  # that run another's sources
    # Otherwise a program is not failed for the version of this machine's compiler or stand-in.
    is_strict: bool = False

    # Running
    jvm_options: str = ""  # with {heap} for its megabytes
    jvm_stack_megabytes: float = inf  # at most
    beside_jvm_heap: int = 64  # MB of the memory limit
    widens_node_stack: bool = False

    def limits(
        self, seconds: float, megabytes: float | None = None, output_megabytes: float | None = None
    ) -> Limits:
        return Limits(
            seconds,
            megabytes or self.megabytes,
            stack_megabytes=inf if self.has_unlimited_stack else None,
            output_megabytes=output_megabytes or self.output_megabytes,
        )

    def allowance(self, language: str | None) -> Allowance:
        return self.allowances.get(language or "", Allowance())


LARGE_ARRAYS = "-XX:NewRatio=7"  # or none could be larger than two thirds of the heap

BAEKJOON = Site(
    "Baekjoon",
    checker="exact",
    output_megabytes=16,
    allowances={
        "Java": Allowance(time_factor=2, seconds=1, memory_factor=2, megabytes=16),
        "Kotlin": Allowance(time_factor=2, seconds=1, memory_factor=2, megabytes=16),
        "Python": Allowance(time_factor=3, seconds=2, memory_factor=2, megabytes=32),
        "PyPy": Allowance(time_factor=3, seconds=2, memory_factor=2, megabytes=128),
        "JavaScript": Allowance(time_factor=3, seconds=2, memory_factor=2),
        "Rust": Allowance(megabytes=16),
        "Go": Allowance(seconds=2, megabytes=512),
    },
    macros=("ONLINE_JUDGE", "BOJ"),
    flags={"Rust": "-O"},
    jvm_options=LARGE_ARRAYS,
    widens_node_stack=True,
)
KATTIS = Site(
    "Kattis",
    checker="tokens",
    is_strict=True,
    has_unlimited_stack=True,
    # It limits the heap alone, so what the JVM needs beside that must not count.
    allowances=dict.fromkeys(["Java", "Kotlin"], Allowance(uncounted_megabytes=128)),
    flags={"Rust": "-C opt-level=3"},
    standards={"C": "C17", "C++": "C++23", "Rust": "Rust 2021"},
    stand_ins={"Python": "PyPy"},
    jvm_options="-Xms{heap}m",
    jvm_stack_megabytes=64,
    beside_jvm_heap=0,
)
DOMJUDGE = Site(
    "DOMjudge",
    checker="tokens",
    is_strict=True,
    megabytes=2048,
    has_unlimited_stack=True,
    flags={"Rust": "-C opt-level=3"},
    # It names none, and these are what GCC 11 to 14 and rustc then take.
    standards={"C": "C17", "C++": "C++17", "Rust": "Rust 2015"},
    stand_ins={"Python": "PyPy"},
    jvm_options="-Xms{heap}m",
    jvm_stack_megabytes=64,
    beside_jvm_heap=128,
)
SITES = {site.name.lower(): site for site in (BAEKJOON, KATTIS, DOMJUDGE)}

# These two stand in where the user has chosen no judge.
FOR_ICPC_PACKAGES = replace(KATTIS, is_strict=False)
ANY_JUDGE = replace(
    FOR_ICPC_PACKAGES,
    name="",
    checker="",
    macros=("ONLINE_JUDGE",),
    standards={},
    widens_node_stack=True,
)

# For a program that is not on trial, such as a validator: whatever lets it run.
LENIENT = Site("this machine", flags={"Rust": "-O"}, jvm_options=LARGE_ARRAYS)
