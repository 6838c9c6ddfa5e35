"""`receive` takes problems from a client that sends what Competitive Companion's source sends."""

import json
import re
import socket
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
import yaml
from packages import ADDS, write_files
from support import COMMAND, EXAMPLES

from pickorder.errors import Refusal
from pickorder.receiving import companion, server
from pickorder.receiving.folders import save_problem, site_of

PROBLEM = {
    "name": "A. Sum",
    "group": "Codeforces - A Round",
    "url": "https://codeforces.com/contest/1/problem/A",
    "interactive": False,
    "memoryLimit": 64,
    "timeLimit": 1500,
    "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5 6 7\n", "output": "18\n"}],
    "testType": "single",
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
    "languages": {"java": {"mainClass": "Main", "taskClass": "ASum"}},
    "batch": {"id": "123e67c8", "size": 1},
}
HEADERS = {"Content-Type": "application/json", "Origin": "chrome-extension://abcdef"}


def body_of(**changes):
    return json.dumps(PROBLEM | changes).encode()


def post(port, body, headers=(), method="POST"):
    with closing(HTTPConnection("localhost", port, timeout=30)) as connection:
        connection.request(method, "/", body, HEADERS | dict(headers))
        return connection.getresponse().status


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@pytest.fixture
def receiver(tmp_path):
    """The running command, once it listens."""
    port, pipe = free_port(), subprocess.PIPE
    words = [*COMMAND, "receive", "round", "--port", str(port)]
    with subprocess.Popen(words, cwd=tmp_path, stdout=pipe, stderr=pipe, text=True) as process:
        assert f"port {port}" in process.stderr.readline()
        process.port = port
        yield process
        process.kill()


@pytest.fixture
def received(tmp_path, monkeypatch):
    """Save a problem with these changes, and go into its folder."""

    def save(**changes):
        folder = save_problem(companion.read(body_of(**changes)), tmp_path)
        monkeypatch.chdir(folder)
        return folder

    return save


def test_a_contest_ends_with_its_last_problem(receiver, tmp_path):
    batch = {"id": "one", "size": 2}
    assert post(receiver.port, body_of(batch=batch)) == 200
    assert post(receiver.port, b"{") == 400
    assert post(receiver.port, body_of(name="B. 합 \x1b[31m", batch=batch)) == 200
    out, err = receiver.communicate(timeout=30)
    assert (receiver.returncode, err) == (
        0,
        "A request was refused, since it is not JSON. Still waiting.\n",
    )
    assert out.splitlines() == [
        "round/a-sum: 2 samples, 1.5 s, 64 MB",
        "round/b-합-31m: 2 samples, 1.5 s, 64 MB",
        "Next, write your program in the problem's folder, and judge it:",
        "  cd round/a-sum",
        "  pickorder judge mine.cpp",
    ]
    folder = tmp_path / "round/a-sum"
    assert {file.name: file.read_text() for file in folder.glob("?.*")} == {
        "1.in": "1 2\n",
        "1.ans": "3\n",
        "2.in": "5 6 7\n",
        "2.ans": "18\n",
    }


@pytest.mark.parametrize(
    "headers, status, cause",
    [
        ({"Origin": "https://example.org"}, 403, "web page"),
        ({"Origin": "http://localhost:8000"}, 403, "web page"),
        ({"Origin": "null"}, 403, "web page"),
        ({"Host": "localhost.example.org"}, 403, "another host"),
        ({"Content-Type": "text/plain"}, 415, "application/json"),
        ({"Content-Length": str(16 * 2**20 + 1)}, 413, "over 16 MB"),
        ({"Content-Length": "-1"}, 411, "length"),
    ],
)
def test_a_request_that_is_not_the_extensions_is_refused(headers, status, cause):
    with server.listening([free_port()]) as (port, arrivals):
        assert post(port, body_of(), headers) == status
        assert cause in next(arrivals)


def test_a_page_gets_no_leave_to_send():
    with server.listening([free_port()]) as (port, _):
        assert post(port, b"", {"Origin": "https://example.org"}, "OPTIONS") == 501


def test_it_listens_on_loopback_and_on_the_first_free_port():
    with ExitStack() as held:
        taken = held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        free = free_port()
        port, servers = server.first_free([taken, free], None)
        addresses = {held.enter_context(one).server_address[0] for one in servers}
        assert port == free and {"127.0.0.1"} <= addresses <= {"127.0.0.1", "::1"}
        with pytest.raises(Refusal, match=f"cannot listen on port {taken}"):
            server.first_free([taken], None)
        with pytest.raises(Refusal, match="none of the extension's ports is free"):
            server.first_free([taken, free], None)


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({"name": None}, "name is not a text"),
        ({"tests": [3]}, "no object with the key input"),
        ({"tests": [{"input": "\ud800", "output": ""}]}, "half of a character"),
        ({"input": {"type": "file", "fileName": "../a.in"}}, "not the plain name"),
        ({"batch": {"id": "a", "size": "2"}}, "size is not a number"),
    ],
)
def test_a_faulty_problem_is_refused_with_its_cause(changes, cause):
    with pytest.raises(companion.NotAProblem, match=cause):
        companion.read(body_of(**changes))


@pytest.mark.parametrize("name", ["../../up", "/etc/x", "..", "", "C:\\a", "a\0b", "합" * 300])
def test_a_name_never_leads_outside(received, tmp_path, name):
    folder = received(name=name)
    assert folder.parent == tmp_path and re.fullmatch(r"[\w-]+", folder.name)


def test_no_file_is_overwritten(received):
    first = received()
    (first / "mine.py").write_text(ADDS)
    with (first / "problem.yaml").open("a") as settings:
        settings.write("checker: 1e-6\n")
    assert received() == received(url=f"{PROBLEM['url']}?locale=en") == first
    (first / "1.ans").write_text("mine\n")
    assert received().name == "a-sum-2"
    assert (first / "1.ans").read_text() == "mine\n" and (first / "mine.py").read_text() == ADDS
    assert received(timeLimit=1000).name == "a-sum-3"


def test_the_only_problem_so_far_is_not_taken_for_another(received, cli, tmp_path, monkeypatch):
    received()
    monkeypatch.chdir(write_files(tmp_path, dict.fromkeys(["a.py", "b.py", "mine.py"], ADDS)))
    for name in "a.py", "mine.py":
        assert cli("judge", name).out.endswith("Note: the problem in a-sum was taken\n")
    code, _, err = cli("judge", "b.py")
    assert code == 2 and "its only problem is a-sum, and b.py seems to be for another" in err
    assert cli("judge", "a-sum", "b.py").code == 0


def test_stress_takes_a_programs_named_files_for_no_sample(received, cli):
    names = {"input": "sum.in", "output": "sum.out"}
    folder = received(**{key: {"type": "file", "fileName": name} for key, name in names.items()})
    source = f"import sys\nsys.stdin, sys.stdout = open('sum.in'), open('sum.out', 'w')\n{ADDS}"
    files = {"a.py": source, "brute.py": source, "gen.py": "print(1, 2)"}
    write_files(folder, files | {"sum.in": "1 2\n", "sum.out": "99\n"})
    assert cli("stress", *files, "--budget", "1").code == 0


def test_the_folder_is_judged_with_its_limits_and_its_judge(received, judged):
    (received() / "mine.py").write_text(ADDS)
    result = judged("mine.py")
    facts = [result[key] for key in ("verdict", "cases", "time_limit", "memory_limit", "like")]
    assert facts == ["AC", 2, 1.5, 64, "codeforces"]
    assert judged("mine.py", "--like", "kattis")["like"] == "kattis"


def test_a_judge_by_its_address_does_not_make_a_rounded_answer_wrong(received, judged):
    folder = received(url="https://open.kattis.com/x", tests=[{"input": "1\n", "output": "0.50\n"}])
    (folder / "mine.py").write_text("input(); print(0.5)")
    assert judged("mine.py")["verdict"] == "PE"


def test_missing_limits_are_left_out(received):
    settings = (received(timeLimit=0, memoryLimit=None) / "problem.yaml").read_text()
    assert "limits" not in yaml.safe_load(settings)


@pytest.mark.parametrize("sink", ["sum.txt", None])
def test_named_files_are_used(received, judged, sink):
    output = {"type": "file", "fileName": sink} if sink else {"type": "stdout"}
    folder = received(input={"type": "file", "fileName": "add.dat"}, output=output)
    source = "import sys\nsys.stdin = open('add.dat')\n"
    source += f"sys.stdout = open({sink!r}, 'w')\n" * bool(sink)
    (folder / "mine.py").write_text(source + ADDS)
    (folder / "plain.py").write_text(ADDS)
    assert (judged("mine.py")["verdict"], judged("plain.py")["verdict"]) == ("AC", "WA")


def test_interactive_samples_are_no_answers(received, cli, judged):
    folder = received(interactive=True)
    assert sorted(file.name for file in folder.iterdir()) == ["problem.yaml", "samples.md"]
    (folder / "mine.py").write_text(ADDS)
    code, out, err = cli("judge", "mine.py")
    assert (code, out) == (2, "") and "--interactor FILE" in err
    for name in "brute.py", "gen.py":
        (folder / name).write_text(ADDS)
    assert "cannot test an interactive" in cli("stress", "mine.py", "brute.py", "gen.py").err
    (folder / "1.in").write_text("1000\n")
    result = judged(EXAMPLES / "wrong_guess.py", "--interactor", EXAMPLES / "guess/interactor.py")
    assert result["reason"] == "10 guesses did not find 1000"


@pytest.mark.parametrize(
    "url, site",
    [
        ("https://m1.codeforces.com/contest/1", "codeforces"),
        ("https://atcoder.jp/contests/abc1/tasks/abc1_a", "atcoder"),
        ("https://open.kattis.com/problems/hello", "kattis"),
        ("https://www.acmicpc.net/problem/1000", "baekjoon"),
        ("https://notcodeforces.com/codeforces.com", None),
        ("http://[", None),
    ],
)
def test_the_judge_is_known_by_its_address(url, site):
    assert site_of(url) == site
