"""Print n, and then a string of n small letters."""

import random
import string
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 200_000)
print(n)
print("".join(random.choices(string.ascii_lowercase, k=n)))
