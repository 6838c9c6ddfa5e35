"""The Chromium that is on this machine, for the page tests and the docs' pictures."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright
from support import EXAMPLES

from pickorder import problems

NAMES = ["chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
IN_A_BROWSER = [
    pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH"),
    pytest.mark.slow,
    pytest.mark.xdist_group("pages"),  # so that the browser starts once for each file
]
ROOM, PHONE = {"width": 1024, "height": 768}, {"width": 390, "height": 844}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


def example(name):
    return (EXAMPLES / f"{name}.txt").read_text()


def generated(name, size, shape=None, seed=0):
    generators = problems.find(name).generators()
    return generators.rows(shape or next(iter(generators.shapes)), size, seed)


def shown(page, selector="#stage [data-item].pick"):
    return page.eval_on_selector_all(selector, "all => all.map(e => Number(e.dataset.item))")


def find(page, item):
    page.fill("#search", str(item))
    page.keyboard.press("Enter")
