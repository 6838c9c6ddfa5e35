print(f"{int(input()) / 3:.4g}")
