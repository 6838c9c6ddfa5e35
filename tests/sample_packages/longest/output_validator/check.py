import sys
from pathlib import Path

most, letters = int(Path(sys.argv[1]).read_text()), input()
if letters.strip("a") or len(letters) > most:
    sys.exit(43)
Path(sys.argv[3], "score_multiplier.txt").write_text(str(len(letters) / most))
sys.exit(42)
