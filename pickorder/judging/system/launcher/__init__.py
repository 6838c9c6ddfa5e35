"""The launcher is a small process that starts programs, watches them and ends them.

Its client is `launcher_pool.py`. It runs as `python -I -S`, and in a sandbox it sees no other part
of pickorder. It imports little, because the system never reports a program's peak memory as less
than that of the launcher that started it.
"""
