import sys
from pathlib import Path

most, number = int(Path(sys.argv[1]).read_text()), int(input())
if number % 2 or number > most:
    Path(sys.argv[3], "judgemessage.txt").write_text(f"{number} is odd or too large")
    sys.exit(43)
sys.exit(42)
