"""For each array, print the greatest sum of one or more values in a row."""

for _ in range(int(input())):
    n = int(input())
    values = list(map(int, input().split()))
    print(max(sum(values[start:end]) for end in range(1, n + 1) for start in range(end)))
