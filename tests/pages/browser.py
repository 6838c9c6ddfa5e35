"""The Chromium that is on this machine, for the page tests and the docs' pictures."""

import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright
from support import EXAMPLES

from pickorder import problems

# The first is the same engine with no browser around it, and so quicker.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
# With no graphics card, Chromium would emulate one, which is slower than drawing without it.
FLAGS = ["--disable-quic", "--disable-gpu", "--disable-software-rasterizer"]
IN_A_BROWSER = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
ROOM, PHONE = {"width": 1024, "height": 768}, {"width": 390, "height": 844}
DESK = {"width": 1280, "height": 720}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


class Windows:
    """Lends one window at a time. A new one costs several times as much as a page loaded into it.

    The pages store nothing, so a window that has gone back to a blank page is as good as new.
    """

    def __init__(self, browser):
        self.browser = browser
        self.idle = {}  # by the options that they were opened with
        self.lent = None

    def lend(self, listeners, viewport=DESK, reuse=True, **options):
        """`reuse=False` is for a test that changes its window for good, as a fake clock does."""
        self.take_back()
        kind = frozenset(options.items()) if reuse else None
        page = self.idle.pop(kind, None) or self.browser.new_page(viewport=viewport, **options)
        if page.viewport_size != viewport:
            page.set_viewport_size(viewport)
        for event, listener in listeners.items():
            page.on(event, listener)
        self.lent = page, kind, listeners
        return page

    def take_back(self):
        if not self.lent:
            return
        (page, kind, listeners), self.lent = self.lent, None
        if kind is None:
            page.close()
            return
        page.goto("about:blank")  # if this fails, the window is not lent again
        page.mouse.move(0, 0)
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
        self.idle[kind] = page


def example(name):
    return (EXAMPLES / f"{name}.txt").read_text()


def generated(name, size, shape=None, seed=0):
    generators = problems.find(name).generators()
    return generators.rows(shape or next(iter(generators.shapes)), size, seed)


def swapped(order, first, second):
    words = list(order)
    words[first], words[second] = words[second], words[first]
    return " ".join(map(str, words))


def shown(page, selector="#stage [data-item].pick"):
    return page.eval_on_selector_all(selector, "all => all.map(e => Number(e.dataset.item))")


def numbers(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def find(page, item):
    page.fill("#search", str(item))
    page.keyboard.press("Enter")
