"""This package turns bytes into text, text into cells, and cells into checked columns.

Its entry points are reader.py, strict.py and python_rows.py.
"""
