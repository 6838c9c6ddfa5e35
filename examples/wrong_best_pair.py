numbers = sorted(map(int, input().split()))
print(numbers[-1] * numbers[-2])  # Two negative numbers may give more.
