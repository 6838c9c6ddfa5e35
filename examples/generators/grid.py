"""Print the numbers of rows and columns, and then a grid of walls (#) and free cells (.)."""

import random
import sys

random.seed(int(sys.argv[1]))
rows, columns = random.randint(1, 1000), random.randint(1, 1000)
print(rows, columns)
for _ in range(rows):
    print("".join(random.choices(".#", weights=[3, 1], k=columns)))
