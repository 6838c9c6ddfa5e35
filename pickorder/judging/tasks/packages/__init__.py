"""A problem that a user brings, made into a task. See `opening.py`."""
