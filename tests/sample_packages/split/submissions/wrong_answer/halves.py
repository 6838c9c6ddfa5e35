half = int(input()) // 2
print(half, half + 1)
