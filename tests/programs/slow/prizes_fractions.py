# Right, and linear but for a sort: it is slow only because its numbers are fractions.
from fractions import Fraction

students = [[Fraction(word) for word in input().split()] for _ in range(int(input()))]
winners = []
for subject in range(1, 5):
    left = (student for student in students if student[0] not in winners)
    winners.append(sorted(left, key=lambda student: (-student[subject], student[0]))[0][0])
print(*winners)
