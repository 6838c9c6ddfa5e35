import sys
from pathlib import Path

given, output, answer = (list(map(int, Path(file).read_text().split())) for file in sys.argv[1:4])
n, total, *values = given
if [-1] in (output, answer):
    sys.exit(output != answer)
i, j = output
sys.exit(
    not (i != j and 1 <= min(i, j) <= max(i, j) <= n and values[i - 1] + values[j - 1] == total)
)
