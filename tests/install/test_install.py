"""The package as users get it, run from outside the checkout."""

import json
import marshal
import os
import shutil
import subprocess
import sys

import pytest
from stressing import EVERY_FUNCTION
from support import EXAMPLES, NAMES, ROOT, SHAPES, brute, interpreter, rows_of

from pickorder import problems
from pickorder.cli.parser import COMMANDS
from pickorder.judging.stress.generator import order_for
from pickorder.judging.stress.steering import runner

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="expects a POSIX venv"),
    pytest.mark.xdist_group("install"),  # so that the wheel is built once
]


SCAN = "-c", "from pickorder.reading.digits import scan; print(scan.__module__)"


def fresh_copy(folder):
    """A build takes up what an earlier one has left."""
    left = shutil.ignore_patterns(".*", "build", "tests", "*.so", "*.egg-info", "__pycache__")
    return shutil.copytree(ROOT, folder / "source", ignore=left)


def pip_in_a_new_venv(python, folder, *words):
    """Uses the Python's own pip if it can: putting one into a venv takes longer than the rest."""
    subprocess.run([python, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    inner = folder / "venv/bin/python"
    pip = [python, "-m", "pip", "--python", inner]
    if subprocess.run([*pip, "--version"], capture_output=True).returncode:  # none, or too old
        subprocess.run([inner, "-m", "ensurepip"], check=True)
        pip = [inner, "-m", "pip"]
    # Unlike --no-compile, the variable reaches the pip that installs the build's requirements.
    subprocess.run([*pip, *words], env={**os.environ, "PIP_COMPILE": "0"}, check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    # The newest Python builds it, as its headers are the likeliest to break the oldest.
    build = ["wheel", "-q", "--no-deps", "-w", folder, fresh_copy(folder)]
    pip_in_a_new_venv(interpreter("python3.14"), folder, *build)
    return next(folder.glob("*.whl"))


def installed(python, source, folder):
    pip_in_a_new_venv(python, folder, "install", "-q", source)
    shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)

    def call(*words, code=0, program="pickorder"):
        command = [folder / "venv/bin" / program, *words]
        environment = {**os.environ, "PYTHONWARNINGS": "error"}
        result = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True
        )
        assert result.returncode == code and "Warning" not in result.stderr, result.stderr
        return result.stdout

    for name in NAMES:
        rows = rows_of((folder / f"{name}.txt").read_text())
        assert list(map(int, call("solve", name, f"{name}.txt").split())) == brute(name, rows)
    return call


def test_from_a_git_url(tmp_path):
    if not (ROOT / ".git").exists() or not shutil.which("git"):
        pytest.skip("needs git, and a clone")
    call = installed(sys.executable, f"git+{ROOT.as_uri()}", tmp_path)
    assert call("-m", "pickorder", "--version", program="python").startswith("pickorder ")


def test_with_no_compiler(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", str(tmp_path / "absent"))
    call = installed(sys.executable, fresh_copy(tmp_path), tmp_path)
    assert call(*SCAN, program="python") == "pickorder.reading.digits\n"
    assert call("solve", "prizes", "prizes.csv") == "1 4 2 3\n"


@pytest.mark.parametrize("python", ["python3.10", "python3.14"])
def test_every_command_from_the_wheel(cli, wheel, tmp_path, python):
    call = installed(interpreter(python), wheel, tmp_path)
    assert call(*SCAN, program="python") == "pickorder.reading._digits\n"  # one build for all
    # json.detect_encoding is not documented, so any Python may change it.
    text = "Class 가나\n" + (tmp_path / "prizes.txt").read_text()
    for encoding in "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949":
        (tmp_path / "saved.txt").write_text(text, encoding)
        assert call("solve", "prizes", "saved.txt") == "1 4 2 3\n"
    assert list(tmp_path.glob("venv/lib/*/site-packages/pickorder/py.typed"))
    for command in COMMANDS:
        assert f"pickorder {command}" in call(command, "--help")
    assert call("solve", "prizes", "--rules=contest", "prizes.csv") == "1 4 2 3\n"
    assert call("validate", "cards", "cards.txt") == "cards.txt: ok\n"
    assert call("check", "prizes", "prizes.txt", "prizes.txt", code=1).startswith("Korean: ")
    assert (
        json.loads(call("judge", "prizes", "wrong_prizes.py", "--json", code=1))["verdict"] == "WA"
    )
    # Steering rests on the private methods of `random`, which any Python may change.
    (tmp_path / "every.py").write_text(EVERY_FUNCTION)
    start = f"from {runner.__name__} import main; main('every.py', 'nowhere')"
    command, orders = [tmp_path / "venv/bin/python", "-c", start], marshal.dumps([order_for(3)])
    report = marshal.loads(subprocess.check_output(command, input=orders, cwd=tmp_path))
    assert report["text"].decode() == call("every.py", "3", program="python")
    stress = "stress", "wrong_best_sum.py", "brute_best_sum.py", "generators/arrays.py", "--json"
    assert json.loads(call(*stress, code=1))["input"] == "1\n1\n-1\n"
    assert call("grade", "prizes", "wrong_prizes.py", code=1).endswith("1 program: 1 WA\n")
    call("export", "sticks", "artur", "--rules", "contest")
    assert "SOURCES[" in (tmp_path / "artur/output_validators/check/check.py").read_text()
    for name in NAMES:
        assert (
            call("explain", name, f"{name}.txt")
            == cli("explain", name, EXAMPLES / f"{name}.txt").out
        )
        call("explain", name, f"{name}.txt", "--html", "page.html")
        assert "function draw(" in (tmp_path / "page.html").read_text(encoding="utf-8")
        assert call("bundle", name) == cli("bundle", name).out

    # `gen` promises the same bytes on every Python.
    calls = [["gen", name, "--shape", shape, "-n", "60"] for name, shape in SHAPES]
    script = f"from pickorder.cli import main\nfor words in {calls}: main(words)"
    here = b"".join(
        problems.find(name).input_text(problems.find(name).generators().rows(shape, 60, 0))
        for name, shape in SHAPES
    )
    assert call("-c", script, program="python") == here.decode()
