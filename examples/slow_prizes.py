# Right for prizes, but slow: it counts, for every student, how many others are better.
students = [list(map(int, input().split())) for _ in range(int(input()))]
winners = []
for subject in range(1, 5):
    ranks = [(-student[subject], student[0]) for student in students if student[0] not in winners]
    winners += [rank[1] for rank in ranks if sum(other < rank for other in ranks) == 0]
print(*winners)
