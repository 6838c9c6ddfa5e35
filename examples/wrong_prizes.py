"""Who Owns the Prize?, with a mistake. `pickorder judge prizes` finds it."""

students = [list(map(int, input().split())) for _ in range(int(input()))]
winners = []
for subject in range(1, 5):
    winner = max(students, key=lambda student: student[subject])
    students.remove(winner)
    winners.append(winner[0])
print(*winners)
