"""A problem that a user brings: an ICPC package, or a plain folder of tests. See `opening.py`."""
