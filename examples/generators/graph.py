"""Print n and m, and then the m weighted edges of a connected graph with no loop or double edge."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 100_000)
edges = {(random.randint(1, v - 1), v) for v in range(2, n + 1)}  # This tree connects the graph.
for _ in range(random.randint(0, n)):
    u, v = sorted(random.sample(range(1, n + 1), 2))
    edges.add((u, v))
print(n, len(edges))
for u, v in sorted(edges):
    print(u, v, random.randint(1, 10**9))
