r"""Fuzz the readers with atheris. This is not part of the test suite. For ten minutes of it:

.venv/bin/pip install atheris
mkdir /tmp/corpus && cp tests/inputs/*/* /tmp/corpus
CC=clang CFLAGS=-fsanitize=address,fuzzer-no-link .venv/bin/pip install --no-deps --editable .
runtime=$(.venv/bin/python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so
LD_PRELOAD=$runtime PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
    .venv/bin/python tests/fuzz_reader.py /tmp/corpus -max_total_time=600 -max_len=600
.venv/bin/pip install --no-deps --editable .    # the plain build again
"""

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
