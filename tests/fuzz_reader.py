"""Fuzz the readers with atheris. Not part of the test suite; docs/contributing.md has the call."""

import sys

if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["pickorder"]):
        from pickorder import InputError, problems
        from pickorder.problems.validating import first_fault
        from pickorder.reading import _digits, body, digits  # noqa: F401 (body loads late)

        ALL = [problems.find(name) for name in problems.ALIASES]

    def read_every_way(data):
        for problem in ALL:
            fault = first_fault(problem, data)
            try:
                table = problem.read(data)
                problem.solve(table)
            except InputError as error:
                assert fault and str(error).isprintable()
            else:
                assert (not fault) == (data == problem.input_text(list(zip(*table.columns))))
            ranges = [field.allowed for field in problem.layout.fields]
            for form in (
                (ranges, 3, b" "),
                (ranges[:2], 99, b"\t"),
                ([None, *ranges[:2], None], 99, b","),
            ):
                call = data, data.find(b"\n") + 1, *form
                assert _digits.scan(*call) == digits.scan_in_python(*call)

    atheris.Setup(sys.argv, read_every_way)
    atheris.Fuzz()
