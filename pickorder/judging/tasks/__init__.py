"""A task (`task.py`) is a problem as the judge sees it, either built in or read from files."""
