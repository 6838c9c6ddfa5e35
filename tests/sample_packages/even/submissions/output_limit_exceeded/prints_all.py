for number in range(0, int(input()), 2):
    print(number, " " * 1000)
