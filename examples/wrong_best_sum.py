for _ in range(int(input())):
    input()
    best = current = 0
    for value in map(int, input().split()):
        current = max(value, current + value)
        best = max(best, current)
    print(best)
