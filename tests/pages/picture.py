"""Makes the pictures of the README and the docs: `make picture`."""

import subprocess
import tempfile
from pathlib import Path

from browser import chromium
from support import COMMAND, EXAMPLES, ROOT

PICTURES = {
    "replay.png": ("cards", "step=3"),
    "heap.png": ("cards", "view=method&step=16"),
    "sweep.png": ("sticks", "view=method&step=11"),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for picture, (name, address) in PICTURES.items():
            source, file = EXAMPLES / f"{name}-lesson.txt", Path(folder, f"{name}.html")
            subprocess.run([*COMMAND, "explain", name, source, "--html", file], check=True)
            page = browser.new_page(viewport={"width": 1024, "height": 768})
            page.goto(f"{file.as_uri()}#{address}")
            page.screenshot(path=ROOT / "docs" / picture)
