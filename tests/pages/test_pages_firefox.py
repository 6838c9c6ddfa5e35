"""A short set in a second browser. Playwright drives only its own Firefox, so this is Selenium."""

import shutil

import pytest
from browser import ROOM
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait
from support import EXAMPLES, NAMES, ROOT, brute, rows_of

FIREFOX, DRIVER = shutil.which("firefox"), shutil.which("geckodriver")
pytestmark = [
    pytest.mark.skipif(not (FIREFOX and DRIVER), reason="needs firefox and geckodriver"),
    pytest.mark.xdist_group("firefox"),
]
FAULTS = (ROOT / "tests/pages/legibility.js").read_text()


@pytest.fixture(scope="module")
def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as driver:
        frame = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        driver.set_window_size(ROOM["width"] + frame[0], ROOM["height"] + frame[1])
        yield driver


@pytest.fixture
def lesson(firefox, cli, tmp_path):
    """Opens it, and returns the right order."""

    def call(name):
        source, target = EXAMPLES / f"{name}-lesson.txt", tmp_path / "page.html"
        assert cli("explain", name, source, "--html", target).code == 0
        firefox.get(target.as_uri())
        return brute(name, rows_of(source.read_text()))

    return call


def element(firefox, name):
    return firefox.find_element("id", name)


@pytest.mark.parametrize("name", NAMES)
def test_every_step_of_both_views_is_legible_and_gives_the_order(firefox, lesson, name):
    order = lesson(name)
    firefox.execute_script(
        "window.errors = []; window.onerror = (text) => window.errors.push(text)"
    )
    for view in "rules-view", "method-view":
        element(firefox, view).click()
        assert firefox.execute_script(f"return ({FAULTS})(18)") == []
        picks = firefox.find_elements("css selector", "#order button")
        assert [int(pick.get_property("textContent")) for pick in picks] == order
    assert firefox.execute_script("return window.errors") == []


def test_the_keys_the_search_back_and_a_reload(firefox, lesson):
    def reaches(place):
        return WebDriverWait(firefox, 30).until(lambda _: element(firefox, "place").text == place)

    order = lesson("sticks")
    element(firefox, "stage").send_keys(Keys.ARROW_RIGHT)
    assert reaches("Move 2:")
    element(firefox, "method-view").click()
    element(firefox, "search").send_keys(str(order[3]), Keys.ENTER)
    assert reaches("Move 4:")
    firefox.refresh()
    assert reaches("Move 4:") and element(firefox, "heap").is_displayed()
    firefox.back()
    assert reaches("Move 2:")
    element(firefox, "method-view").click()
    assert reaches("Move 4:")
