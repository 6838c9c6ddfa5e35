"""Makes the README's picture: `make picture`."""

import subprocess
import tempfile
from pathlib import Path

from browser import chromium
from support import COMMAND, EXAMPLES, ROOT

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        file = Path(folder, "cards.html")
        explain = [*COMMAND, "explain", "cards", EXAMPLES / "cards.txt", "--html", file]
        subprocess.run(explain, check=True)
        page = browser.new_page(viewport={"width": 1040, "height": 490})
        page.goto(file.as_uri())
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowRight")
        page.screenshot(path=ROOT / "docs/replay.png")
