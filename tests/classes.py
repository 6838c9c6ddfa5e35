"""Downloads and programs for the tests of `grade --students`."""

import csv
import io

from packages import ADDS, SUMS, pair, write_zip

MULTIPLIES = "import math\nprint(math.prod(map(int, input().split())))\n"
PRODUCTS = SUMS | pair("data/sample/1", "2 5\n", "10\n") | pair("data/secret/big", "7 9\n", "63\n")
SAMPLE_ONLY = "input(); print(3)\n"  # for sums
WRONG = "input(); print(0)\n"
RIGHT = {"sums.py": ADDS, "products.py": MULTIPLIES}


def zipped(files, links=()):
    return write_zip(io.BytesIO(), files, links).getvalue()


def in_folder(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def table_in(file, delimiter=","):
    with open(file, encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=delimiter))


def marks(row, problems=("sums", "products")):
    return [(row[name], row[f"{name}_points"], row[f"{name}_file"]) for name in problems]
