"""A right but slow program, which mistakes.py plants mistakes in."""

import sys


def read(line):
    x1, y1, x2, y2 = map(int, line.split())
    return min((x1, y1, x2, y2), (x2, y2, x1, y1))


def height(stick, x):
    x1, y1, x2, y2 = stick
    if x1 == x2:
        return y1
    return y1 + (y2 - y1) * (x - x1) / (x2 - x1)


def blocks(a, b):
    x = max(a[0], b[0])
    return x <= min(a[2], b[2]) and height(a, x) < height(b, x)


def blockers_of(label):
    left, _, right, _ = stick = table[label]
    near = [j for j, other in table.items() if other[0] <= right and left <= other[2]]  # for speed
    return {j for j in near if j != label and blocks(table[j], stick)}


def take(stick):
    order.append(stick)
    del below[stick]
    for blockers in below.values():
        blockers.discard(stick)


def take_all():
    while below:
        take(min(i for i in below if not below[i]))


table = dict(enumerate(map(read, sys.stdin.readlines()[1:]), 1))
below = {i: blockers_of(i) for i in table}
order = []
take_all()
print(*order)
