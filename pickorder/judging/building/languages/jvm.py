"""Java and Kotlin programs are compiled to class files and run on the JVM."""

import os
import re
import shutil
from dataclasses import replace

from pickorder.errors import Refusal
from pickorder.judging.building.languages import jvm_classes
from pickorder.judging.building.languages.language import Language, Sampler, SlowIo
from pickorder.judging.building.languages.patterns import (
    NO_LIBRARY,
    TOO_OLD,
    LanguagePatterns,
    Trace,
    TraceSignal,
    first,
    last,
)
from pickorder.judging.building.sites import Site
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.machine import MEGABYTE

OPTIONS = "-XX:+UseSerialGC -XX:-UsePerfData"
# Without these, Java would read and print in a code page on Windows. From Java 19 on, the two
# outputs have encoding settings of their own.
IN_UTF8 = [f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr")]
BRIEF = "-XX:TieredStopAtLevel=1"  # A build ends before the slower of the two JITs pays off.
FOR_JAVAC = " ".join(f"-J{option}" for option in [BRIEF, *IN_UTF8])
LARGEST_STACK, LARGEST_HEAP = 1024, 2**16  # MB; -Xss refuses more
OPTION_VARIABLES = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
# A user's option overrides ours, but with one of these pairs the JVM would not start.
CLASHES = {"-XX:+UseSerialGC": r"-XX:\+Use\w+GC\b", "-Xmx": "-Xms", "-Xms": "-Xmx"}


def options(site: Site, limits: Limits, users: list[str]) -> list[str]:
    """Return the JVM's options, which pass on the limits since it sizes its own stack and heap."""
    stack = int(min(limits.stack_bytes / MEGABYTE, site.jvm_stack_megabytes, LARGEST_STACK))
    megabytes = min(limits.megabytes, LARGEST_HEAP)
    heap = int(max(megabytes - site.beside_jvm_heap, megabytes / 2, 8))
    ours = [f"-Xss{stack}m", f"-Xmx{heap}m", *OPTIONS.split(), *IN_UTF8]
    ours += site.jvm_options.format(heap=heap).split()
    ours += [f"-D{macro}=1" for macro in site.macros]
    given = " ".join([*users, *(os.environ.get(name, "") for name in OPTION_VARIABLES)])
    dropped = tuple(option for option, clash in CLASHES.items() if re.search(clash, given))
    return [word for word in ours if not word.startswith(dropped)]


def java_for(compiler: str) -> str:
    """Return the path of `java`, preferring the one beside the compiler.

    Another on the PATH may be too old for the compiler's classes.
    """
    folders = [os.path.dirname(os.path.realpath(compiler))]
    if home := os.environ.get("JAVA_HOME"):
        folders.append(os.path.join(home, "bin"))
    if java := shutil.which("java", path=os.pathsep.join([*folders, *os.get_exec_path()])):
        return os.path.abspath(java)
    raise Refusal("cannot run the program: java was not found; install a JDK")


def trace(text: str) -> Trace | None:
    """Return the trace of the last cause in a chain of exceptions, which is the root cause."""
    # The lookahead is tried only once for each line.
    name = r"(?=[\w$.]*(?:Exception|Error)\b)(.+)"
    head = first(r'Exception in thread "[^"\n]{0,99}" (.+)', text)
    if not (head := head or first(rf"^{name}\n\tat ", text)):
        return None
    cause = last(r"^Caused by: (.+)", text) or head
    return Trace(re.sub(r"^java\.\w+\.", "", cause[1].rstrip()), cause.start())


PATTERNS = LanguagePatterns(
    readers=(trace,),
    out_of_memory=(rb"OutOfMemoryError(?::|\s*$)",),
    own_calls=(r"^\tat (?!javax?\.|jdk\.|sun\.|kotlin\.)[^\s(]+\((.+):(\d{1,9})\)",),
    trace_signals=(TraceSignal("SIGQUIT", "^Full thread dump"),),
    environment_errors=(
        (r"error: package (\S+) does not exist\s+import ", NO_LIBRARY),
        (r"[Uu]nresolved reference:? '?(\w+).*\s+import ", NO_LIBRARY),
        (r"[Uu]nresolved reference:? '?(readln\w*|sumOf|m\w\wOrNull|ArrayDeque)\b", TOO_OLD),
        (r"symbol: +(?:variable|method) (IO|getFirst|getLast|removeLast|reversed)\b", TOO_OLD),
        (r"error: (.{1,99}) (?:is|are) (?:a preview feature|not supported in -source)", TOO_OLD),
        (r"expected\n(?:\w+ )*(void main\(\))", TOO_OLD),
        (
            r"Main method (?:not found|is not static)",
            "its main is of a form that only Java 25 runs",
        ),
        (r"(\S+) is public, should be declared in a file", "the file of \\1 has another name"),
    ),
)
SAMPLER = Sampler(
    stack=r'^".*" #\d+ (?!.*daemon).*\n +java.lang.Thread.State: RUNNABLE\n(?:\t.*\n)+',
    # A thread reports its position only at a safepoint, and a plain `for` loop has none.
    variables={
        "JAVA_TOOL_OPTIONS": "-XX:+UseCountedLoopSafepoints -XX:MaxJavaStackTraceDepth=64 {usual}"
    },
    signal="SIGQUIT",
    to_stderr={
        "JAVA_TOOL_OPTIONS": "-XX:+UnlockDiagnosticVMOptions -XX:+DisplayVMOutputToStderr {usual}"
    },
    slow_io=(
        SlowIo(
            "slow_reading",
            r"^\tat java\.util\.Scanner\.",
            "reading with Scanner",
            "use a BufferedReader with a StringTokenizer, or a StreamTokenizer",
        ),
        SlowIo(
            "slow_printing",
            r"^\tat java\.io\.PrintStream\.",
            "printing",
            "keep the lines in a StringBuilder, and print that once",
        ),
    ),
)
JAVA = Language(
    "Java",
    PATTERNS,
    suffixes=".java",
    entry=r"\b(?:void|fun)\s+main\s*\(",
    entries_clash=False,
    codes="java javaalgs4",
    command_pattern="java",
    tools=("javac",),
    install="a JDK",
    debian="default-jdk",
    version="{tool} -version",
    environment=("JAVA_*", "_JAVA_*", "JDK_*", "KOTLIN_*"),
    # Otherwise a class with a Korean name may have no valid file name.
    variables={"LC_ALL": "C.UTF-8"},
    path_variable="CLASSPATH",
    homes=("$JAVA_HOME",),
    copy="{public}.java",
    public=jvm_classes.public_class,
    build="{tool} " + FOR_JAVAC + " -encoding UTF-8 -cp {out} -d {out} {source} {others}",
    empty="class Main {}",
    run="{runtime} {options} -cp {out} {main}",
    runtime=java_for,
    main=jvm_classes.main_class,
    options=options,
    raises_without_file=True,
    sampler=SAMPLER,
    flush="call flush() on System.out, or on your PrintWriter, after each line",
)
KOTLIN = replace(
    JAVA,
    name="Kotlin",
    suffixes=".kt",
    codes="kotlin",
    command_pattern="kotlin",
    tools=("kotlinc",),
    install="Kotlin's compiler",
    debian="kotlin",
    copy="Main.kt",
    public=None,
    build="{tool} {source} {others} -include-runtime -d {out}/program.jar",
    empty="fun main(args: Array<String>) {}",
    run="{runtime} {options} -cp {out}/program.jar {main}",
    runner_takes_options=False,
)
