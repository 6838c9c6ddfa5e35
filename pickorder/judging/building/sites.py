"""This table says how each online judge builds and runs a program, and what limits it gives.

The rows for Kattis and DOMjudge follow problemtools' config/languages.yaml and DOMjudge's
sql/files/defaultdata. Those for Baekjoon, Codeforces and AtCoder are second-hand, from contestants'
notes. Mappings are keyed by language name.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import inf

from pickorder.judging.system.limits import Allowance, Limits


@dataclass(frozen=True, eq=False)
class Site:
    name: str  # empty for no judge in particular
    hosts: tuple[str, ...] = ()  # the domains of its web pages
    checker: str = ""  # the default checker, as `--checker` would name it

    # Limits
    # These two limits apply to a problem that states none.
    megabytes: float = 1024
    output_megabytes: float = 8
    stack_megabytes: float | None = None  # by default, all of the memory; inf for no limit
    allowances: Mapping[str, Allowance] = field(default_factory=dict)

    # Building
    macros: tuple[str, ...] = ()  # Programs use these to leave out their debugging.
    flags: Mapping[str, str] = field(default_factory=dict)
    standards: Mapping[str, str] = field(default_factory=dict)  # where the site offers only one
    # A stand-in runs another language's sources, as PyPy does for Python.
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    # Unless the site is strict, a program is not failed because of the version of this machine's
    # compiler or stand-in.
    is_strict: bool = False
    offers_runtimes: bool = False  # A contestant chooses among several, such as CPython and PyPy.
    is_on_windows: bool = False

    # Running
    jvm_options: str = ""  # {heap} stands for the heap's size in MB.
    jvm_stack_megabytes: float = inf  # an upper bound
    beside_jvm_heap: int = 64  # MB of the memory limit that the heap does not get
    widens_node_stack: bool = False

    def limits(
        self, seconds: float, megabytes: float | None = None, output_megabytes: float | None = None
    ) -> Limits:
        return Limits(
            seconds,
            megabytes or self.megabytes,
            stack_megabytes=self.stack_megabytes,
            output_megabytes=output_megabytes or self.output_megabytes,
        )

    def allowance(self, language: str | None) -> Allowance:
        return self.allowances.get(language or "", Allowance())


# Without this option, no array could be larger than two thirds of the heap.
LARGE_ARRAYS = "-XX:NewRatio=7"

BAEKJOON = Site(
    "Baekjoon",
    hosts=("acmicpc.net",),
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
    hosts=("kattis.com",),
    checker="tokens",
    is_strict=True,
    stack_megabytes=inf,
    # Kattis limits the heap alone, so what the JVM needs beside that must not count.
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
    stack_megabytes=inf,
    flags={"Rust": "-C opt-level=3"},
    # DOMjudge names no standards, so these are the defaults of GCC 11 to 14 and rustc.
    standards={"C": "C17", "C++": "C++17", "Rust": "Rust 2015"},
    stand_ins={"Python": "PyPy"},
    jvm_options="-Xms{heap}m",
    jvm_stack_megabytes=64,
    beside_jvm_heap=128,
)

# These two are used when the user has chosen no online judge.
FOR_ICPC_PACKAGES = replace(KATTIS, is_strict=False)
ANY_JUDGE = replace(
    FOR_ICPC_PACKAGES,
    name="",
    hosts=(),
    checker="",
    macros=("ONLINE_JUDGE",),
    standards={},
    widens_node_stack=True,
    offers_runtimes=True,
)

# Each problem on these two has a checker of its own. What is not known of them is as for any judge.
CODEFORCES = replace(
    ANY_JUDGE,
    name="Codeforces",
    hosts=("codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"),
    megabytes=256,
    stack_megabytes=256,
    is_on_windows=True,
)
ATCODER = replace(
    ANY_JUDGE,
    name="AtCoder",
    hosts=("atcoder.jp",),
    macros=("ONLINE_JUDGE", "ATCODER"),
    flags={**ANY_JUDGE.flags, "C++": "-ftrivial-auto-var-init=zero"},
    standards={"C++": "C++23"},
)
SITES = {site.name.lower(): site for site in (ATCODER, BAEKJOON, CODEFORCES, DOMJUDGE, KATTIS)}

# A program that is not being judged, such as a validator, gets whatever lets it run.
LENIENT = Site("this machine", flags={"Rust": "-O"}, jvm_options=LARGE_ARRAYS)
