import random
import sys

random.seed(int(sys.argv[1]))
tests = random.randint(1, 5)
print(tests)
for _ in range(tests):
    n = random.randint(1, 20)
    print(n)
    print(*[random.randint(-(10**9), 10**9) for _ in range(n)])
