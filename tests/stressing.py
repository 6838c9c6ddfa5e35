"""Small programs for `stress`. The task is to add up the n numbers on an input's second line."""

READ = "n = int(input())\na = list(map(int, input().split()))\n"
RIGHT = READ + "print(sum(a))\n"
SKIPS_TIES = READ + "print(sum(set(a)))\n"
SEEDED = "import random, sys\nrandom.seed(int(sys.argv[1]))\n"
PRINT = "print(len(a))\nprint(*a)\n"


def arrays(most, low=1, high=10**9):
    draws = f"a = [random.randint({low}, {high}) for _ in range(random.randint(1, {most}))]\n"
    return SEEDED + draws + PRINT


# This uses every kind of function that `random` has, and prints in each way that people do.
EVERY_FUNCTION = """import atexit, os, random, sys
from random import *
seed(sys.argv[1])
own = Random(int(sys.argv[1]) + 7)
a = list(range(9))
shuffle(a)
print(a, randint(-5, 5), randrange(9), randrange(3, 99, 4), own.randint(1, 10**30), flush=True)
os.write(1, repr([choice("abc"), choice(range(-9, 9)), choices("xyz", k=4)]).encode())
print(choices("xy", [1, 9], k=3), sample(range(-10**9, 10**9), 3), sample("abcd", 2), flush=True)
sys.stdout.buffer.write(repr([sample("ab", 3, counts=[2, 2]), randbytes(3)]).encode())
sys.stdout.flush()
print(random(), uniform(-1, 1), gauss(0, 1), expovariate(2), getrandbits(70), own.random())
atexit.register(print, "last")
"""
