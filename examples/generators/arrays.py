"""Print t tests, each with n and then n integers."""

import random
import sys

random.seed(int(sys.argv[1]))
tests = random.randint(1, 5)
print(tests)
for _ in range(tests):
    n = random.randint(1, 200_000 // tests)  # Statements often limit the sum of n.
    print(n)
    print(*(random.randint(-(10**9), 10**9) for _ in range(n)))
