"""Print n, and then the n - 1 edges of a tree on the vertices 1 to n."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 200_000)
# Without new labels, a parent would always have a smaller number than its child.
labels = list(range(1, n + 1))
random.shuffle(labels)
edges = [[labels[random.randrange(child)], labels[child]] for child in range(1, n)]
random.shuffle(edges)
print(n)
for edge in edges:
    random.shuffle(edge)
    print(*edge)
