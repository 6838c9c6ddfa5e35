"""JavaScript programs are run with Node.js."""

import re
from collections.abc import Iterator

from pickorder import host
from pickorder.judging.building.languages.language import STARTERS, Language, Sampler, SlowIo
from pickorder.judging.building.languages.patterns import NO_LIBRARY, LanguagePatterns, Trace, last
from pickorder.judging.building.sites import Site
from pickorder.judging.system.limits import Limits

LARGEST_STACK = 2**31 - 1  # V8 holds the stack's size in bytes in an int.


def options(site: Site, limits: Limits, users: list[str]) -> list[str]:
    """Return the option for Node's stack size, since Node does not see the system's limit."""
    if not site.widens_node_stack:
        return []
    return [f"--stack-size={min(limits.stack_bytes, LARGEST_STACK) // 1024}"]


def starter(source: str, limits: Limits) -> list[str]:
    counts_on_linux = host.IS_WINDOWS and re.search(r"/dev/std|\b(?:platform|EOL)\b", source)
    return ["--require", str(STARTERS / "node_starter.cjs")] if counts_on_linux else []


def trace(text: str) -> Trace | None:
    if not (error := last(r"^(\w*Error\b.*)\n(?:(?!\w*Error).+\n){0,9}? {4}at ", text)):
        return None
    # Above the error stands the line that threw it, which may be in Node's own code.
    return Trace(error[1].rstrip(), error.start())


def required(source: str) -> Iterator[str]:
    for name in re.findall(r"""\b(?:require\s*\(|from|import)\s*["']\./([^"'\n]+)""", source):
        yield from (name, f"{name}.js", f"{name}/")


SAMPLER = Sampler(
    stack=r"^Stack of calls:\n(?:    at .*\n)+",
    variables={"NODE_OPTIONS": '--require "{folder}/sampler.cjs" {usual}'},
    files={"sampler.cjs": "node_sampler.js"},
    slow_io=(
        SlowIo(
            "slow_printing",
            r"^    at (?:log|consoleCall|writeSync|Writable\.write)$",
            "printing",
            'keep the lines in an array, and console.log(lines.join("\\n")) once',
        ),
    ),
)
JAVASCRIPT = Language(
    "JavaScript",
    LanguagePatterns(
        readers=(trace,),
        out_of_memory=(rb"out of memory\s*$", rb"std::bad_alloc"),
        noise=(r"\s+at .*\bnode:", r"\s+at .*node_starter", r"Node\.js v"),
        neighbours=(required,),
        environment_errors=(
            (r"Cannot find (?:module|package) '([^'\n]+)'", NO_LIBRARY),
            (r"ReferenceError: (prompt|readline) is not", r"it uses \1, which Node.js lacks"),
        ),
    ),
    suffixes=".js .cjs .mjs",
    entry=r"\brequire\.main\b",
    codes="javascript",
    command_pattern="node|nodejs",
    tools=("node", "nodejs"),
    install="Node.js",
    debian="nodejs",
    standards={"JavaScript (CommonJS)": "cjs", "JavaScript (ES module)": "mjs"},
    copy="submitted.{standard}",
    build="{tool} --check {source}",
    run="{tool} {options} {starter} {source}",
    options=options,
    starter=starter,
    has_system_stack=lambda site: site.widens_node_stack,
    raises_without_file=True,
    sampler=SAMPLER,
    # The first colours the numbers that a program prints. The second doubles Node's startup time,
    # to load certificates that the program has no use for.
    unset=("FORCE_COLOR", "NODE_EXTRA_CA_CERTS"),
    flush="print each line at once with console.log, and read with readline",
)
