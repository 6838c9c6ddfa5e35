"""The languages that `judge` knows. A new one is a new row.

In a command, a word in braces stands for:

    {tool}      the compiler or interpreter      {standard}  one of the row's standards
    {source}    the file to build                {out}       the folder that it is built in
    {flags}     the user's compiler flags        {link}      the user's linker flags
    {warnings}  the options that ask for them
    {java}      the JVM                          {main}      the class that has `main`
    {public}    the name of Java's public class  {stack_mb}, {stack_kb}, {heap_mb}  from the limits
"""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

from pickorder.judging.limits import Allowance


@dataclass(frozen=True)
class Language:
    name: str
    allowance: Allowance = field(default_factory=Allowance)  # Baekjoon's
    launchers: str = ""  # a pattern for the first word of a `-- COMMAND` in this language
    options: str = ""  # what a launcher needs to be told of the limits
    suffixes: str = ""
    tools: tuple[str, ...] = ()  # the first that is found is used
    install: str = ""
    version: str = "{tool} --version"
    standards: Mapping[str, str] = field(default_factory=dict)  # by name, in the order to try
    copy: str = ""  # the source is built under this name, or else where it lies
    build: str = ""
    preprocess: str = ""  # prints the source with all that it includes
    run: str = "{out}/program.exe"
    empty: str = ""  # a program that any sound toolchain builds
    tool_variable: str = ""
    flag_variables: str = ""
    environment: tuple[str, ...] = ()  # patterns for other variables that its tools read
    variables: Mapping[str, str] = field(default_factory=dict)  # set to build it and to run it
    homes: tuple[str, ...] = ()  # folders that its tools need, apart from their own
    imports_neighbours: bool = False
    has_sanitizers: bool = False  # and the warning options that GCC and Clang share
    where_signal: str = ""  # makes a running program print its trace


# Programs use the two macros to leave out their debugging on a judge.
C_START = "{tool} -O2 -DONLINE_JUDGE -DBOJ {standard} {warnings} {flags}"
C_END = "-x none -o {out}/program.exe {link} -lm"
C_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "COMPILER_PATH", "LIBRARY_PATH")
C_ENVIRONMENT = ("GCC_*", "CCC_*", "LD_RUN_PATH", "SDKROOT", *C_PATHS)
C_HOMES = tuple(f"${name}" for name in C_PATHS)
JVM_ALLOWANCE = Allowance(time_factor=2, seconds=1, memory_factor=2, megabytes=16)
JVM_OPTIONS = (
    " -Xss{stack_mb}m -Xmx{heap_mb}m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -DBOJ=1"
    " -XX:NewRatio=7"  # or no array could be larger than two thirds of the heap
)
JVM_ENVIRONMENT = ("JAVA_*", "_JAVA_*", "JDK_*", "KOTLIN_*")
JVM_LOCALE = {"LC_ALL": "C.UTF-8"}  # or a class with a Korean name may have no file name
NODE_OPTIONS = " --stack-size={stack_kb}"

LANGUAGES = [
    Language(
        "C",
        suffixes=".c",
        tools=("gcc", "clang", "cc"),
        install="gcc or clang",
        standards={"C17": "-std=gnu17", "C23": "-std=gnu2x", "C90": "-std=gnu90"},
        build=C_START + " -x c {source} " + C_END,
        preprocess=C_START + " -x c {source} -E",
        empty="int main(void) { return 0; }",
        tool_variable="CC",
        flag_variables="CPPFLAGS CFLAGS",
        environment=C_ENVIRONMENT,
        homes=C_HOMES,
        has_sanitizers=True,
    ),
    Language(
        "C++",
        suffixes=".cpp .cc .cxx .c++ .C",
        tools=("g++", "clang++", "c++"),
        install="g++ or clang++",
        standards={  # 2a and 2b are the names that older compilers know too
            "C++20": "-std=gnu++2a",
            "C++17": "-std=gnu++17",
            "C++23": "-std=gnu++2b",
            "C++14": "-std=gnu++14",
        },
        build=C_START + " -x c++ {source} " + C_END,
        preprocess=C_START + " -x c++ {source} -E",
        empty="#include <iostream>\nint main() { std::cout << 1; }",
        tool_variable="CXX",
        flag_variables="CPPFLAGS CXXFLAGS",
        environment=C_ENVIRONMENT,
        homes=C_HOMES,
        has_sanitizers=True,
    ),
    Language(
        "Python",
        Allowance(time_factor=3, seconds=2, memory_factor=2, megabytes=32),
        launchers=r"python[\d.]*|py",
        suffixes=".py",
        tools=(sys.executable,),
        install="Python",
        copy="submitted.py",
        build="{tool} -I -S -m py_compile {source}",
        run="{tool} {source}",
        homes=(sys.prefix, sys.base_prefix),
        imports_neighbours=True,
        where_signal="SIGABRT",
    ),
    Language(
        "PyPy",
        Allowance(time_factor=3, seconds=2, memory_factor=2, megabytes=128),
        launchers=r"pypy[\d.]*",
        where_signal="SIGINT",
    ),
    Language(
        "Java",
        JVM_ALLOWANCE,
        launchers="java",
        options=JVM_OPTIONS,
        suffixes=".java",
        tools=("javac",),
        install="a JDK (on Debian, default-jdk)",
        version="{tool} -version",
        copy="{public}.java",
        build="{tool} -encoding UTF-8 -cp {out} -d {out} {source}",
        run="{java}" + JVM_OPTIONS + " -cp {out} {main}",
        empty="class Main {}",
        homes=("$JAVA_HOME",),
        where_signal="SIGQUIT",
        environment=JVM_ENVIRONMENT,
        variables=JVM_LOCALE,
    ),
    Language(
        "Kotlin",
        JVM_ALLOWANCE,
        launchers="kotlin",
        suffixes=".kt",
        tools=("kotlinc",),
        install="Kotlin's compiler (on Debian, kotlin)",
        version="{tool} -version",
        homes=("$JAVA_HOME",),
        copy="Main.kt",
        build="{tool} {source} -include-runtime -d {out}/program.jar",
        run="{java}" + JVM_OPTIONS + " -cp {out}/program.jar {main}",
        empty="fun main(args: Array<String>) {}",
        where_signal="SIGQUIT",
        environment=JVM_ENVIRONMENT,
        variables=JVM_LOCALE,
    ),
    Language(
        "JavaScript",
        Allowance(time_factor=3, seconds=2, memory_factor=2),
        launchers="node|nodejs",
        options=NODE_OPTIONS,
        suffixes=".js .cjs .mjs",
        tools=("node", "nodejs"),
        install="Node.js (on Debian, nodejs)",
        standards={"JavaScript (CommonJS)": "cjs", "JavaScript (ES module)": "mjs"},
        copy="submitted.{standard}",
        build="{tool} --check {source}",
        run="{tool}" + NODE_OPTIONS + " {source}",
    ),
    Language(
        "Rust",
        Allowance(megabytes=16),
        suffixes=".rs",
        tools=("rustc",),
        install="Rust (on Debian, rustc)",
        standards={"Rust 2021": "2021", "Rust 2018": "2018", "Rust 2024": "2024"},
        copy="submitted.rs",
        build="{tool} -O --edition {standard} -o {out}/program.exe {source}",
        empty="fn main() {}",
        environment=("RUSTUP_*", "RUSTC_*", "CARGO_HOME"),
        homes=("$RUSTUP_HOME", "~/.rustup"),
    ),
    Language(
        "Go",
        Allowance(seconds=2, megabytes=512),
        suffixes=".go",
        tools=("go",),
        install="Go (on Debian, golang-go)",
        version="{tool} version",
        copy="submitted.go",
        build="{tool} build -o {out}/program.exe {source}",
        empty="package main\nfunc main() {}",
        environment=("GOROOT", "GOFLAGS", "GOOS", "GOARCH", "GOEXPERIMENT", "GOTOOLCHAIN", "CGO_*"),
        homes=("$GOROOT",),
        where_signal="SIGQUIT",
    ),
]


def usual_suffixes() -> str:
    return " ".join(row.suffixes.split()[0] for row in LANGUAGES if row.suffixes)


def of_file(file: str) -> Language | None:
    suffix = PurePath(file).suffix
    by_suffix = {s: language for language in LANGUAGES for s in language.suffixes.split()}
    return by_suffix.get(suffix) or by_suffix.get(suffix.lower())


def of_command(words: list[str]) -> Language | None:
    name = PurePath(words[0]).name.removesuffix(".exe")
    return next((row for row in LANGUAGES if name and re.fullmatch(row.launchers, name)), None)


def filled(template: str, values: Mapping[str, object]) -> list[str]:
    """The words of a command. They are split first, so no value is ever split or interpreted."""
    words: list[str] = []
    for word in template.split():
        value = values.get(word[1:-1]) if word.startswith("{") else None
        words += value if isinstance(value, list) else [word.format_map(values)]
    return words
