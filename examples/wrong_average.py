count = int(input())
numbers = [int(word) for word in input().split()]
print(round(sum(numbers) / count, 2))
