import sys
from pathlib import Path

total, output, answer = (sum(map(int, Path(name).read_text().split())) for name in sys.argv[1:])
sys.exit(3 if answer != total else 0 if output == total else "wrong answer bad sum")
