"""The cache remembers which hints the user has read, so that a report can point to the next."""

from contextlib import suppress

from pickorder.problems import Problem

NUMBERS = 1, 2, 3
LAST = NUMBERS[-1]


def call(problem: Problem, contest: bool, number: int) -> str:
    rules = " --rules contest" if contest else ""
    return f"pickorder task {problem.name}{rules} --hint {number}"


def key_of(problem: Problem) -> object:
    return "hint", problem.name


def note_as_read(problem: Problem, number: int) -> None:
    # A clone without the dependencies has no cache, and makes no reports either.
    with suppress(ImportError):
        from pickorder.judging.system import cache

        with cache.open_cache() as kept:
            kept.put(key_of(problem), max(number, kept.get(key_of(problem)) or 0))


def last_read(problem: Problem) -> int:
    from pickorder.judging.system import cache

    with cache.open_cache() as kept:
        return kept.get(key_of(problem)) or 0


def pointer(problem: Problem, contest: bool) -> str:
    """Return the line of a report that tells the user how to get the next hint."""
    read = last_read(problem)
    if read == LAST:
        return f"To read the last hint again: {call(problem, contest, LAST)}"
    return f"For {'the next' if read else 'a'} hint: {call(problem, contest, read + 1)}"
