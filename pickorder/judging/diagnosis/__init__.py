"""These modules find out why a program failed, and on which line. Start at `diagnose.py`."""
