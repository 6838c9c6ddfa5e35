import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 20)
print(n, random.randint(2, 60))
print(*[random.randint(1, 30) for _ in range(n)])
