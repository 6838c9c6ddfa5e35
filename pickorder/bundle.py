"""One solver as one file for an online judge, cut from the package's own source.

The cutting is done on the lines of text, because ast.unparse() would lose the comments. Three
things go: the checks of the input, the annotations, and whatever is no longer used after that.
"""

import ast
import inspect
import textwrap
from types import ModuleType

from pickorder.problems import Problem
from pickorder.reading import digits

FEW_NUMBERS = 100_000  # up to here, split() and int() are too quick to be worth replacing

ONLY_READING = "# The method ends here. The rest reads the input quickly, and a class can skip it."
PLAIN_READER = """
def read_input():
    numbers = list(map(int, sys.stdin.buffer.read().split()[1:]))
    return [numbers[i::{width}] for i in range({width})]
"""
FAST_READER = """
# What each column of the input can hold.
RANGES = {ranges}


def read_input():
    text = sys.stdin.buffer.read()
    start = text.find(b"\\n") + 1
    try:
        if text[:start].strip().isdigit():
            return read_columns(text, start, RANGES)
    except Irregular:
        pass  # other white space is fine too, only slower
    numbers = list(map(int, text.split()[1:]))
    return [numbers[i::{width}] for i in range({width})]
"""
MAIN = """
import sys


def main():
    answer = {solver}({arguments})
    {output}


if __name__ == "__main__":
    main()
"""
PRINT = {
    "\n": 'sys.stdout.write("%d\\n" * len(answer) % tuple(answer))',
    " ": 'print(" ".join(map(str, answer)))',
}


def bundle(problem: Problem, contest: bool) -> str:
    solver, layout = problem.part("solver"), problem.layout
    sources = [trusting(solver)]
    if layout.count.allowed[-1] * layout.width <= FEW_NUMBERS:
        sources.append(PLAIN_READER.format(width=layout.width))
    else:
        ranges = repr([field.allowed for field in layout.fields]).replace("(0, ", "(")
        reader = trusting(digits).replace("\nclass ", f"\n{ONLY_READING}\nclass ", 1)
        sources += [reader, FAST_READER.format(width=layout.width, ranges=ranges)]
    arguments = "*read_input()"
    if problem.solver_takes_contest:
        arguments += f", contest={contest}"
    output = PRINT[problem.separator]
    sources.append(MAIN.format(solver=problem.solver.__name__, arguments=arguments, output=output))
    return f'"""{heading(problem, contest)}\n\n{solver.__doc__}"""\n\n{needed("".join(sources))}\n'


def heading(problem: Problem, contest: bool) -> str:
    rules = f"Rules: {'contest' if contest else 'statement'}."
    if problem.contest_rule:
        rules += (
            f" {'Here' if contest else 'With --rules contest instead'}, {problem.contest_rule}."
        )
    return (
        f"{problem.title} ({problem.name}), for Python 3.8 or later.\n{textwrap.fill(rules, 100)}"
    )


def with_comments(node: ast.stmt, lines: list[str]) -> range:
    """The indices of a statement's lines, and of the comments and decorators just above it."""
    start = node.lineno - 1
    while start and lines[start - 1].lstrip().startswith(("#", "@")):
        start -= 1
    return range(start, node.end_lineno or node.lineno)


def is_check(node: ast.If) -> bool:
    """An `if` that only raises. Irregular is no refusal: the file falls back on split()."""
    (first, *rest) = node.body + node.orelse
    return not rest and isinstance(first, ast.Raise) and "Irregular" not in names_in(first)


def trusting(module: ModuleType) -> str:
    """The module's source without its checks and annotations."""
    source = inspect.getsource(module)
    lines = source.splitlines(keepends=True)
    edits: dict[int, str] = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.If) and (is_check(node) or "TYPE_CHECKING" in names_in(node.test)):
            edits.update(dict.fromkeys(with_comments(node, lines), ""))
        elif isinstance(node, ast.AnnAssign) and node.value:
            at, start, end = (
                node.lineno - 1,
                node.target.end_col_offset,
                node.annotation.end_col_offset,
            )
            edits[at] = lines[at][:start] + lines[at][end:]
        elif isinstance(node, ast.FunctionDef) and node.returns:
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            edits.update(dict.fromkeys(range(node.lineno, node.returns.end_lineno or 0), ""))
            signature = f"def {node.name}({ast.unparse(node.args)}):\n"
            edits[node.lineno - 1] = " " * node.col_offset + signature
    return "".join(edits.get(at, line) for at, line in enumerate(lines))


def names_in(node: ast.AST) -> set[str]:
    return {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}


def needed(source: str) -> str:
    """What the last statement needs, in the usual order: imports, constants, definitions."""
    lines, statements = source.splitlines(), ast.parse(source).body
    defining: dict[str, ast.stmt] = {}
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            defining[node.name] = node
        elif isinstance(node, ast.Assign):
            defining.update({name: node for target in node.targets for name in names_in(target)})
        elif isinstance(node, ast.Import | ast.ImportFrom):
            defining.update({alias.name: node for alias in node.names})

    kept = [statements[-1]]
    for node in kept:  # it grows while it is read
        kept += {defining[name] for name in names_in(node) & set(defining)} - set(kept)

    imports, constants, definitions = [], [], []
    for node in sorted(kept, key=statements.index):
        text = "\n".join(lines[at] for at in with_comments(node, lines))
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports.append(text)
        elif isinstance(node, ast.Assign):
            constants.append(text)
        else:
            definitions.append(text)
    imports.sort(key=lambda line: (line.startswith("from"), line))
    top = "\n\n".join("\n".join(group) for group in (imports, constants) if group)
    return "\n\n\n".join([top, *definitions])
