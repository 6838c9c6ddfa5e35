"""A student's report and the page of the class, in a browser."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from browser import IN_A_BROWSER, PHONE, ROOM
from classes import SAMPLE_ONLY
from packages import ADDS
from platforms import Moodle
from support import ROOT, WRONG, linux_only, needs, right_unless

from pickorder.judging.diagnosis import slowness
from pickorder.judging.results.findings import Growth, Slowness, Timing

AXE = ROOT / "node_modules/axe-core/axe.min.js"
pytestmark = [
    IN_A_BROWSER,
    linux_only,
    pytest.mark.skipif(not AXE.exists(), reason="needs axe, which `make lint` installs"),
    pytest.mark.usefixtures("only_marks"),
]
MARKUP = "<img src=x onerror=alert(1)>&amp;"
LOOKS = [{"viewport": PHONE, "color_scheme": "dark"}, {"viewport": PHONE}, {"viewport": ROOM}]
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")].map(
    (element) => parseFloat(getComputedStyle(element).fontSize)))"""


def check(open_page, file):
    """Check the page in each look, and return its text as it shows with no JavaScript."""
    for look in LOOKS:
        page = open_page(Path(file).resolve(), **look)
        assert page.evaluate("document.documentElement.scrollWidth") <= look["viewport"]["width"]
        assert page.evaluate(SMALLEST_TEXT) >= 14 and not page.query_selector("img, script")
        page.evaluate(AXE.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run({resultTypes: ['violations'], iframes: false})")
        assert [(one["id"], one["nodes"][0]["html"]) for one in found["violations"]] == []
    page = open_page(Path(file).resolve(), viewport=PHONE, java_script_enabled=False)
    return page.inner_text("main")


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


@needs("g++")
def test_each_failure_on_a_package_shows_its_line_as_text(students, open_page):
    files = {
        f"{MARKUP}/sums.py": f"input()\nraise ValueError('{MARKUP}')",
        f"{MARKUP}/products.py": f"input(); print('{MARKUP}' + 'y' * 300)",
        "bo/sums.cpp": "#warning first\n#include <vector>\nint main() {\n  std::vector<int&> v;\n}",
        "bo/products.py": "a, b = map(int, input().split())\nprint(a * b if a < 5 else 1 // 0)",
    }
    students(files, "--save", "back")
    text = check(open_page, next(Path("back").glob("img*/report.html")))
    assert text.startswith(f"{MARKUP}\n0 of 200 points")
    assert f"at sums.py, line 2:\n\nraise ValueError('{MARKUP}')" in text
    assert f"Got\n{MARKUP}yyy" in text and "wrong answer on sample/1.in" in text
    text = check(open_page, "back/bo/report.html")
    assert in_order(text, "does not compile", "line 4:\n\nstd::vector<int&> v;", "Compiler")
    assert in_order(text, "runtime error on a secret test", "line 2:\n\nprint(a * b if a < 5")
    assert "7 9" not in text
    assert MARKUP in check(open_page, "class.html")


def test_a_tles_conclusion_comes_first(students, open_page, few_cases, hurried, monkeypatch):
    times = {"stall": Timing(9000, 4), "timings": [Timing(900, 0.04)], "growth": Growth(2, 2000)}
    slow = Slowness(largest_size=200_000, highest_power=1, rows=200_000, **times)
    monkeypatch.setattr(slowness, "measure", lambda *_: slow)
    students({"ann/a.py": right_unless("n > 19", "hang()")}, "--save", "back", problems="prizes")
    text = check(open_page, "back/ann/report.html")
    assert in_order(text, "TLE:", "takes a method that does less work", "n = 900", "Input")
    page = open_page(Path("back/ann/report.html").resolve(), viewport=PHONE)
    box = page.locator(".stressed").first.bounding_box()
    assert box["y"] + box["height"] < PHONE["height"]
    assert "time limit exceeded on a case of" in text


def test_the_replay_is_in_a_report_that_is_handed_out_alone(students, open_page, few_cases):
    students({"ann/a.py": WRONG.read_text()}, "--save", "back", problems="prizes")
    assert "the smaller number wins" in check(open_page, "back/ann/report.html")
    link = open_page(Path("back/ann/report.html").resolve()).get_attribute("a", "href")
    assert Path("back/ann", link).is_file()
    page = open_page(Path("back/ann/report.html").rename("alone.html").resolve(), viewport=PHONE)
    page.click("summary")
    replay = page.frame_locator("iframe")
    replay.locator("#forward").click()
    assert replay.locator("#counter").inner_text() == "2 / 4"


def test_a_class_of_300(students, open_page):
    people = {number: f"Student {number} Papadopoulos-Smith" for number in range(1, 301)}
    Path("roster.csv").write_text(Moodle(people).worksheet(), encoding="utf-8")
    sent = [("a.py", ADDS)] * 6 + [("a.py", SAMPLE_ONLY)] * 3 + [("a.pdf", "")]
    files = {
        f"{people[number]}_{number}_assignsubmission_file/{name}": content
        for number, (name, content) in enumerate(sent * 29, 1)
    }
    students(files, "--roster", "roster.csv", "--save", "back", problems="sums")
    text = check(open_page, "class.html")
    assert in_order(
        text, "To decide", "sent a.pdf", "21 more students", "sent nothing", "Students\n"
    )
    assert in_order(text, "Students\n", "The spread", "\t 174", "\t 87", "The commonest")
    page = open_page(Path("class.html").resolve(), viewport=ROOM)
    assert page.evaluate("document.body.scrollHeight") < 3 * ROOM["height"]
    assert page.locator(".item:has(h3) li").count() == 87
    last = page.locator(".scrolls tbody tr").last
    last.scroll_into_view_if_needed()
    heading, table = page.locator(".scrolls thead").bounding_box(), page.locator(".scrolls")
    assert abs(heading["y"] - table.bounding_box()["y"]) < 2
    link = last.locator("a").get_attribute("href")
    assert link == "back/Student%20290%20Papadopoulos-Smith_290/report.html"


def test_the_plain_report_needs_no_charset_from_its_server(students, browser, tmp_path):
    students({"김철수/a.py": ADDS}, "--save", "back", problems="sums")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = browser.lend({}, reuse=False)
        answer = page.goto(f"http://127.0.0.1:{server.server_port}/back/김철수/report.txt")
        assert answer.headers["content-type"] == "text/plain"
        assert page.inner_text("body").startswith("김철수: 100 of 100 points")
        browser.take_back()
        server.shutdown()
