"""The machine: processes and their limits, the sandbox, temporary files and the cache."""
