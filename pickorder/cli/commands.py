"""One function for each command: it takes the parsed arguments and returns the exit code."""

from argparse import Namespace
from pathlib import Path

from pickorder import cli
from pickorder.cli import NEGATIVE, SUCCESS, UNUSABLE, files, streams
from pickorder.cli.streams import Refusal
from pickorder.problems import Problem
from pickorder.problems.validating import first_fault
from pickorder.reading.errors import InputError, printable, quoted

DEFAULT_ROWS = 10


def solve(args: Namespace) -> int:
    return cli.solve(args.problem, args.file, args.contest, args.extended)


def check(args: Namespace) -> int:
    from pickorder.cli.check import check

    return check(args.problem, args.file, args.output, args.contest, args.extended)


def explain(args: Namespace) -> int:
    from pickorder.cli.explain import run

    return run(args)


def judge(args: Namespace) -> int:
    try:
        from pickorder.cli.judge import run

        return run(args)
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package not in ("psutil", "rich"):
            raise
        advice = "run `pip install .` in the clone, or `pip install psutil rich`"
        raise Refusal(f"judge needs the package {package}; {advice}") from None


def bundle(args: Namespace) -> int:
    from pickorder.bundle import bundle

    streams.write(bundle(args.problem, args.contest))
    return SUCCESS


def validate(args: Namespace) -> int:
    code = SUCCESS
    for file in args.files:
        try:
            data = streams.read(file)
        except InputError as error:
            streams.say(str(error))
            code = UNUSABLE
            continue
        if fault := first_fault(args.problem, data, args.extended):
            fault.file = streams.name_of(file)
            code = max(code, NEGATIVE)
        streams.write(f"{fault or printable(streams.name_of(file)) + ': ok'}\n")
    return code


def gen(args: Namespace) -> int:
    problem: Problem = args.problem
    generators = problem.generators()
    if (args.list or args.suite) and (args.shape or args.n is not None or args.extended):
        raise Refusal("--shape, -n and --extended make one input, so not with --list or --suite")
    if args.list and args.suite:
        raise Refusal("give --list or --suite, not both")
    if args.list:
        width = max(map(len, generators.shapes)) + 2
        streams.write(
            "".join(f"{n:{width}}{s.description}\n" for n, s in generators.shapes.items())
        )
    elif args.suite:
        write_suite(problem, args.suite, args.seed, args.contest)
    else:
        shape = args.shape or next(iter(generators.shapes))
        if shape not in generators.shapes:
            raise Refusal(f"{problem.name} has no shape {quoted(shape)}; --list shows its shapes")
        counts = problem.limits(args.extended).count
        count = DEFAULT_ROWS if args.n is None else args.n
        if count not in counts.allowed:
            raise Refusal(f"-n: {counts.out_of_range(count)}")
        streams.write(problem.input_text(generators.rows(shape, count, args.seed)))
    return SUCCESS


def write_suite(problem: Problem, folder: Path, seed: int, contest: bool) -> None:
    from pickorder.judging.cases import suite

    cases = {folder / name: case for name, case in suite(problem, seed).items()}
    for path in [stem.with_suffix(end) for stem in cases for end in (".in", ".ans")]:
        if files.is_taken(path):
            raise Refusal(f"{path} exists already, so nothing was written")
    for stem, case in cases.items():
        data = problem.input_text(case.rows())
        answer = problem.solve(problem.read(data), contest)
        files.make_folder(stem.parent)
        files.save(stem.with_suffix(".in"), data)
        files.save(stem.with_suffix(".ans"), problem.output_text(answer))
    streams.write(f"Wrote {len(cases)} pairs of .in and .ans files to {printable(str(folder))}\n")
