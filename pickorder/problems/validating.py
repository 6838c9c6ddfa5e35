"""Whether a file is exactly what a judge may feed a program."""

from bisect import bisect_left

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
    if clash_within(clash.later):
        # A solver may stop at any clash; the first is in the shortest run of rows that has one.
        count = bisect_left(range(clash.later), True, 1, key=lambda n: bool(clash_within(n)))
        clash = clash_within(count) or clash
    error = clash.error_in(table)
    error.column = strict.column_of(table, clash.later, layout.key or 0)
    return error
