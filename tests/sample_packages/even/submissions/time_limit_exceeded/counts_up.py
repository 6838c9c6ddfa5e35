most, number = int(input()), 0
while number + 2 <= most:
    number += 2
print(number)
