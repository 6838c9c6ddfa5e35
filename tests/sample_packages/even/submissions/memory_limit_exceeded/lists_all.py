print(len([0] * int(input())) // 2 * 2)
