import io
import json
import shutil
import signal
import sys
from typing import NamedTuple

import pytest
from classes import PRODUCTS
from hypothesis import HealthCheck, settings
from packages import SUMS, write_files
from support import compiled

from pickorder import problems
from pickorder.cli import main
from pickorder.judging.results import last_failure, result_cache
from pickorder.judging.running import shrinking
from pickorder.judging.system import fillers
from pickorder.judging.system.launcher_pool import LauncherPool
from pickorder.judging.system.runs import Run
from pickorder.problems import cases
from pickorder.reading import digits

pytest_plugins = ["shortcuts"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(monkeypatch, capfd):
    """Call the command in this process."""

    def call(*words, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capfd.readouterr())

    return call


@pytest.fixture(autouse=True)
def shared_cache(monkeypatch, tmp_path_factory, worker_id, request):
    """No test sees the user's cache. All share one, but for its failures and its marks."""
    base = tmp_path_factory.getbasetemp()
    home = (base if worker_id == "master" else base.parent) / "cache"
    monkeypatch.setenv("XDG_CACHE_HOME", str(home))
    usual = last_failure.key_of
    monkeypatch.setattr(last_failure, "key_of", lambda *of: (*usual(*of), request.node.nodeid))
    monkeypatch.setattr(result_cache, "digest_of_code", lambda _: request.node.nodeid)


@pytest.fixture(autouse=True)
def detached(monkeypatch):
    """The commands that would be left to run after the judge. None is started."""
    commands = []
    monkeypatch.setattr(fillers, "start_detached", commands.append)
    return commands


@pytest.fixture
def cache_folder(monkeypatch, tmp_path_factory):
    """An empty cache, for this test alone."""
    home = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(home))
    return home / "pickorder"


@pytest.fixture
def no_shrinking(monkeypatch):
    monkeypatch.setattr(shrinking, "SECONDS", 0)


@pytest.fixture(params=["C", "Python"])
def scan(request, monkeypatch):
    """Runs a test with each of the two readers of digits."""
    chosen = compiled().scan if request.param == "C" else digits.scan_in_python
    monkeypatch.setattr(digits, "scan", chosen)
    return chosen


@pytest.fixture
def program(tmp_path):
    def write(source, name="a $b; 풀이 [x].py"):
        (tmp_path / name).write_bytes(source if isinstance(source, bytes) else source.encode())
        return tmp_path / name

    return write


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Write the package SUMS with these changes. Its name is from the current folder."""
    monkeypatch.chdir(tmp_path)

    def write(changes=(), name="sums"):
        return write_files(tmp_path / name, SUMS | dict(changes)).name

    return write


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Write these files alone into a folder. Its name is from the current folder."""
    monkeypatch.chdir(tmp_path)
    return lambda files, name="tests": write_files(tmp_path / name, files).name


@pytest.fixture
def judged(cli):
    """The object that `judge --json` prints."""

    def call(problem, *words):
        code, out, err = cli("judge", problem, "--json", *words)
        assert err == ""
        result = json.loads(out)
        assert code == (0 if result["verdict"] == "AC" else 1)
        return result

    return call


def tiny_edge_cases(problem):
    return [recipe for recipe in cases.edge_cases(problem) if recipe.size <= 12]


@pytest.fixture
def edge_cases_only(monkeypatch):
    monkeypatch.setattr(cases, "plan", lambda problem, seed: tiny_edge_cases(problem))


@pytest.fixture
def few_small_cases(monkeypatch):
    monkeypatch.setattr(cases, "plan", lambda problem, seed: cases.edge_cases(problem)[:3])


@pytest.fixture
def verdict(judged, program, edge_cases_only):
    """Judge the source of a `prizes` program on the edge cases."""
    return lambda source, *options, **name: judged("prizes", program(source, **name), *options)


@pytest.fixture
def hurried(monkeypatch):
    """A call of hang() is an endless loop, which takes no time: the clock jumps to the limit."""
    run = LauncherPool.run

    def pretend(pool, launch, is_cancelled):
        result = run(pool, launch, is_cancelled)
        if b"name 'hang' is not defined" not in result.stderr:
            return result
        return Run(seconds=launch.limits.seconds + 0.01, took_input=True)

    monkeypatch.setattr(LauncherPool, "run", pretend)


@pytest.fixture
def launches(monkeypatch):
    """All that is run from now on."""
    seen, run = [], LauncherPool.run
    monkeypatch.setattr(LauncherPool, "run", lambda *args: seen.append(args[1]) or run(*args))
    return seen


@pytest.fixture
def few_cases(monkeypatch, no_shrinking):
    """For `prizes`: three small ones, and one of each other group."""
    problem = problems.find("prizes")
    plan = cases.edge_cases(problem)[:3]
    plan += [cases.generated(problem, "uniform", size, 0) for size in (20, 200_000)]
    monkeypatch.setattr(cases, "plan", lambda *_: plan)


@pytest.fixture
def students(cli, package, tmp_path):
    """Write these files into the folder `class`, and grade it: the rows of `--json` by student."""
    package()
    package(PRODUCTS, "products")

    def call(files, *options, problems="sums,products", download="class"):
        write_files(tmp_path / "class", files)
        code, out, call.err = cli("grade", problems, download, "--students", "--json", *options)
        call.rows = [json.loads(line) for line in out.splitlines()]
        assert call.rows and code in (0, 1), call.err
        call.code = code
        return {row["student"]: row for row in call.rows}

    return call


@pytest.fixture
def graded(cli, tmp_path, monkeypatch, few_cases):
    """Grade these files as a class's `prizes` programs: the rows of `--json` by file name."""
    folder = tmp_path / "class"
    monkeypatch.chdir(tmp_path)

    def call(sources, *options):
        for name, source in sources.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(source, encoding="utf-8")
        code, out, call.err = cli("grade", "prizes", "class", "--json", *options)
        rows = [json.loads(line) for line in out.splitlines()]
        assert rows and code == any(row["verdict"] != "AC" for row in rows), call.err
        return {row["program"].removeprefix("class/"): row for row in rows}

    return call


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_runtest_setup(item):
    tools = [tool for mark in item.iter_markers("needs") for tool in mark.args]
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        pytest.skip(f"needs {' and '.join(missing)} on the PATH")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")  # a worker may have none
    if reporter and reporter.stats.get("skipped") and session.config.getoption("--no-skips"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_configure():
    # A shell starts a job in the background with Ctrl-C ignored, and commands would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
