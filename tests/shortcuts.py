"""These fixtures spare every test the work that it is not about."""

import os

import pytest

from pickorder.grading.request import Request
from pickorder.judging.building import languages
from pickorder.judging.building.toolchain import Toolchain
from pickorder.judging.diagnosis import crashes, memory, profile, slowness
from pickorder.judging.diagnosis.diagnose import Diagnoser
from pickorder.judging.system import machine

VERSIONS = {}  # what each installed tool has answered


@pytest.fixture(autouse=True)
def pypy_only_where_needed(request, monkeypatch):
    """Hide PyPy from a test that does not ask for it.

    A package's judge would otherwise run each failing Python program twice, once on each.
    """
    if not any("pypy3" in mark.args for mark in request.node.iter_markers("needs")):
        installed = languages.installed
        monkeypatch.setattr(
            languages, "installed", lambda name: None if name == "PyPy" else installed(name)
        )


@pytest.fixture(autouse=True)
def versions_asked_once(monkeypatch, tmp_path_factory):
    """Ask an installed tool for its version once. A tool that a test has made is always asked."""
    call, made_by_tests = Toolchain.call, str(tmp_path_factory.getbasetemp())

    def remembering(toolchain, template, values, folder):
        tool = toolchain.tool
        if template != toolchain.language.version or made_by_tests in " ".join(tool):
            return call(toolchain, template, values, folder)
        key = *tool, template, toolchain.sandbox is None, os.environ["PATH"]
        if key not in VERSIONS:
            VERSIONS[key] = call(toolchain, template, values, folder)
        return VERSIONS[key]

    monkeypatch.setattr(Toolchain, "call", remembering)


@pytest.fixture(autouse=True)
def quick_kotlinc(monkeypatch):
    """Its script reads this variable, and a program's JVM does not. It halves a build."""
    monkeypatch.setenv("JAVA_OPTS", "-Xmx512m -XX:TieredStopAtLevel=1")


@pytest.fixture(autouse=True)
def short_profiles(monkeypatch):
    """A test's slow program has one hot line, which a short profile finds."""
    monkeypatch.setattr(profile, "SECONDS", 0.5)


@pytest.fixture(autouse=True)
def small_memory_search(monkeypatch):
    """A program that takes memory without end would otherwise get 2 GB, which takes seconds."""
    monkeypatch.setattr(memory, "LEAST_CAP", 512)


@pytest.fixture
def one_core(monkeypatch):
    """Run one case at a time, so that none is begun in vain and no TLE is repeated alone."""
    monkeypatch.setattr(machine, "cores", lambda: 1)


@pytest.fixture
def no_timings(monkeypatch):
    """Leave out the runs that only say how slow a program is, and where."""
    monkeypatch.setattr(slowness, "measure", lambda *_: None)
    monkeypatch.setattr(Diagnoser, "find_the_time", lambda *_: None)
    monkeypatch.setattr(crashes, "where_stopped", lambda *_: None)


@pytest.fixture
def only_marks(monkeypatch, one_core, no_timings):
    """Grade with no sandbox, for tests of who gets which mark.

    Starting a sandbox takes longer than all the runs of a small program in it.
    """
    monkeypatch.setattr(Request, "sandbox", lambda _: None)
