"""These problems measure `stress`. Each has a brute force, a fast program and mistakes for it.

A mistake is a list of replacements in the fast program. `stress` never sees a validator.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
EXAMPLES = HERE.parent.parent / "examples/generators"


class Problem(NamedTuple):
    generators: dict[str, Path]
    is_valid: Callable[[list[str]], bool]
    mistakes: dict[str, list[tuple[str, str]]]
    options: tuple[str | Path, ...] = ()


def numbers(lines: list[str]) -> list[list[int]]:
    return [list(map(int, line.split())) for line in lines]


def are_arrays(lines: list[str]) -> bool:
    (tests,), *rest = numbers(lines)
    arrays = zip(rest[::2], rest[1::2])
    are_whole = all([len(array)] == n and max(map(abs, array)) <= 10**9 for n, array in arrays)
    return len(rest) == 2 * tests > 0 and are_whole


def is_connected(n: int, edges: list[list[int]]) -> bool:
    """Return whether the edges join the vertices 1 to n, with no loop and none twice."""
    pairs, reached = {frozenset(edge[:2]) for edge in edges}, {1}
    for _ in range(n):
        reached = reached.union(*(pair for pair in pairs if pair & reached))
    is_simple = len(pairs) == len(edges) and all(len(pair) == 2 for pair in pairs)
    return is_simple and reached == set(range(1, n + 1))


def is_graph(lines: list[str]) -> bool:
    (n, m), *edges = numbers(lines)
    has_weights = all(1 <= weight <= 10**9 for _, _, weight in edges)
    return n >= 2 and len(edges) == m and has_weights and is_connected(n, edges)


def is_tree(lines: list[str]) -> bool:
    (n,), *edges = numbers(lines)
    return len(edges) == n - 1 > 0 and is_connected(n, edges)


def is_pair_input(lines: list[str]) -> bool:
    (n, total), values = numbers(lines)
    return len(values) == n >= 2 and total >= 1 and min(values) >= 1


def is_word(lines: list[str]) -> bool:
    n, word = lines
    return len(word) == int(n) and word.isalpha() and word.islower()


def is_grid(lines: list[str]) -> bool:
    ((rows, columns),) = numbers(lines[:1])
    is_full = all(len(line) == columns and not line.strip(".#") for line in lines[1:])
    return len(lines) - 1 == rows > 0 and columns > 0 and is_full


PROBLEMS = {
    "zigzag": Problem(
        {"small": HERE / "zigzag_gen.py", "real": EXAMPLES / "arrays.py"},
        are_arrays,
        {
            "remainder of a negative": [("(a[i] ^ a[i - 1]) & 1", "a[i] % 2 != a[i - 1] % 2")],
            "overflow": [("long long best", "int best")],
            "array not cleared": [("i < n; i++) {", "i < n || a[i]; i++) {")],
        },
    ),
    "route": Problem(
        {"small": HERE / "route_gen.py", "real": EXAMPLES / "graph.py"},
        is_graph,
        {
            "final when pushed": [("d[u] + w < d[v]", "d[v] == INF")],
            "small infinity": [("1e18", "2e9")],
            "heap upside down": [
                ("if (-x > d[u]) continue", "if (u == n) break"),
                ("-d[v]", "d[v]"),
            ],
        },
    ),
    "pair": Problem(
        {"small": HERE / "pair_gen.py"},
        is_pair_input,
        {"one position twice": [(" && at[x - a[i]] != i", "")]},
        ("--checker", HERE / "pair_check.py"),
    ),
    "period": Problem(
        {"real": EXAMPLES / "word.py", "C++": HERE / "period_gen.cpp"},
        is_word,
        {
            "falls back once": [("while (k &&", "if (k &&")],
            "falls back to 0": [("k = border[k - 1]", "k = 0")],
        },
    ),
    "maze": Problem(
        {"real": EXAMPLES / "grid.py"},
        is_grid,
        {
            "never goes up": [("way < 4", "way < 3")],
            "depth first": [("todo.front()", "todo.back()"), ("pop_front", "pop_back")],
            "bounds swapped": [("c >= columns", "c >= min(rows, columns)")],
        },
    ),
    "diameter": Problem(
        {"real": EXAMPLES / "tree.py"},
        is_tree,
        {
            "one search": [("farthest(farthest(1).second)", "farthest(1)")],
            "directed edges": [("g[v].push_back(u);", "if (v < u || v == 1) g[v].push_back(u);")],
        },
    ),
}
