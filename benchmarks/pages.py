"""Measure the largest pages: their size, and how long Chromium takes to open and search them.

It needs the tests' packages: .venv/bin/python benchmarks/pages.py
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from bench import ROOT, header, row

from pickorder import problems
from pickorder.explaining.page import Against, page

ROUNDS = 3
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def costs(browser, problem, shape: str, file: Path) -> tuple[float, float, float]:
    """Return a page's MB, and the seconds to open and to search it.

    The page is against an output that is wrong from the middle on, which makes it larger.
    """
    rows = problem.generators().rows(shape, problem.layout.count.allowed[-1], 0)
    table = problem.read(problem.input_text(rows))
    story = problem.story(table, problem.solve(table), contest=False)
    picks = problem.output_text(story.answer).split()
    middle = len(picks) // 2
    output = b" ".join(picks[:middle] + picks[middle:][::-1])
    file.write_bytes(page(problem, story, "input", Against("output", output)))
    loading, searching = [], []
    for _ in range(ROUNDS):
        tab = browser.new_page(viewport={"width": 1024, "height": 768})
        start = time.perf_counter()
        tab.goto(file.as_uri())
        tab.evaluate(PAINTED)
        loading.append(time.perf_counter() - start)
        item = table.items()[-1]
        tab.fill("#search", str(item))
        start = time.perf_counter()
        tab.keyboard.press("Enter")
        tab.evaluate(PAINTED)
        searching.append(time.perf_counter() - start)
        if f" {item} " not in tab.inner_text("#choice.made") or not tab.is_visible("#go"):
            sys.exit(f"the search did not find {item} in {shape}")
        tab.close()
    return file.stat().st_size / 10**6, statistics.median(loading), statistics.median(searching)


def main() -> None:
    sys.path[:0] = [str(ROOT / "tests"), str(ROOT / "tests/pages")]
    from browser import chromium

    header("problem", "MB", "s to open", "s to search")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for problem in problems.every():
            shapes = problem.generators().shapes
            each = [costs(browser, problem, shape, Path(folder, "page.html")) for shape in shapes]
            row(problem.name, *(f"{max(column):.2f}" for column in zip(*each)))


if __name__ == "__main__":
    main()
