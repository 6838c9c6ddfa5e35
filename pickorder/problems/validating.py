"""The validator tells whether a file is exactly what a judge may feed a program."""

from pickorder.errors import InputError
from pickorder.problems.clashes import Clash
from pickorder.problems.problem import Problem
from pickorder.reading import strict
from pickorder.reading.layout import Table


def first_fault(problem: Problem, data: bytes, extended: bool = False) -> InputError | None:
    layout = problem.limits(extended)
    table, fault = strict.read(data, layout)

    def clash_within(count: int) -> Clash | None:
        start = Table(layout, [column[:count] for column in table.columns])
        try:
            problem.pick(start, contest=False)
        except Clash as clash:
            return clash
        return None

    clash = clash_within(len(table)) if table else None
    if clash is None:
        return fault
    # A solver may stop at any clash; the first is in the shortest run of rows that has one.
    # The binary search is written out, since bisect has no `key` on a judge's Python 3.9.
    clean, count = 1, clash.later
    while clean < clash.later:
        if earlier := clash_within(count):
            clash = earlier
        else:
            clean = count
        count = (clean + clash.later + 1) // 2
    error = clash.error_in(table)
    before_key = table.columns[: layout.key or 0]
    error.column = 1 + sum(len(str(column[clash.later])) + 1 for column in before_key)
    return error
