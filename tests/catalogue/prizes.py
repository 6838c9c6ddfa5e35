"""A right program, which mistakes.py plants mistakes in."""

import sys

students = [list(map(int, line.split())) for line in sys.stdin.readlines()[1:]]
winners = []
for subject in range(1, 5):
    best, winner = -1, 0
    for student in students:
        number, score = student[0], student[subject]
        if number in winners:
            continue
        if score > best or (score == best and number < winner):
            best, winner = score, number
    winners.append(winner)
print(*winners)
