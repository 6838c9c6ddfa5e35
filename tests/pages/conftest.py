"""These fixtures open pages in one browser for each process."""

import pytest
from browser import Windows, chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield Windows(running)


@pytest.fixture
def open_page(browser):
    """One page at a time. The test then fails on any console message, error or request."""
    trouble = []

    def call(file, **look):
        assert file.stat().st_size < 6_000_000
        listeners = {
            "console": lambda message: trouble.append(message),
            "pageerror": lambda error: trouble.append(error),
            "request": lambda ask: ask.url.startswith(file.as_uri()) or trouble.append(ask),
        }
        page = browser.lend(listeners, **look)
        page.goto(file.as_uri())
        return page

    yield call
    browser.take_back()
    assert not trouble


@pytest.fixture
def visit(open_page, cli, tmp_path):
    """Open the page that `explain` makes of this input."""

    def call(name, text, *options, against=None, file="input.txt", **look):
        (tmp_path / file).write_text(text)
        target = tmp_path / "page.html"
        options += () if against is None else ("--against", "-")
        words = ["explain", name, tmp_path / file, "--html", target, *options]
        assert cli(*words, stdin=against or "").code == 0
        return open_page(target, **look)

    return call
