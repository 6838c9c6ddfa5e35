import os
import sys

if os.path.exists("input.txt"):  # never true on a judge
    sys.stdin = open("input.txt")  # noqa: SIM115
rows = sorted(list(map(int, input().split())) for _ in range(int(input())))
out = []
for k in range(1, 5):
    best = max(rows, key=lambda r: r[k])
    rows.remove(best)
    out.append(best[0])
print(*out)
