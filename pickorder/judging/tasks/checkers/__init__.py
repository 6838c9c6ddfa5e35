"""Each way to check an output has a file here, and `checker.py` chooses among them."""
