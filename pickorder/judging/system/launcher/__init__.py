"""The small process that starts programs, watches them and ends them. `runner.py` is its client.

It runs as `python -I -S`, and in a sandbox it sees no other part of pickorder. It imports little,
because the system counts its memory as the least peak of each program that it starts.
"""
