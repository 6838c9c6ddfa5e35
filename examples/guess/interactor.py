"""The program has 10 guesses to find a number from 1 to 1000."""

import sys
from pathlib import Path

number = int(Path(sys.argv[1]).read_text())
for _ in range(10):
    guess = int(input())
    print("right" if guess == number else "higher" if guess < number else "lower", flush=True)
    if guess == number:
        sys.exit(0)
sys.exit(f"10 guesses did not find {number}")
