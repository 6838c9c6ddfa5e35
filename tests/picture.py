"""Makes the pictures of the README and the docs: `make picture`."""

import subprocess
import tempfile
from pathlib import Path

from browser import chromium, example
from support import COMMAND, ROOT, text_of

STICKS = [
    (0, 2, 11, 1),
    (1, 10, 10, 11),
    (2, 4, 9, 3),
    (3, 8, 12, 9),
    (1, 6, 4, 6),
    (6, 5, 13, 7),
    (10, 3, 14, 4),
]
PICTURES = {
    "replay.png": ("cards", example("cards"), "step=3"),
    "sweep.png": ("sticks", text_of(STICKS), "view=method&step=8"),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for picture, (name, text, address) in PICTURES.items():
            source, file = Path(folder, f"{name}.txt"), Path(folder, f"{name}.html")
            source.write_text(text)
            subprocess.run([*COMMAND, "explain", name, source, "--html", file], check=True)
            page = browser.new_page(viewport={"width": 1024, "height": 700})
            page.goto(f"{file.as_uri()}#{address}")
            page.screenshot(path=ROOT / "docs" / picture)
