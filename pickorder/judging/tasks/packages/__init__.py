"""These modules turn a problem that a user brings into a task. Start at `package_loader.py`."""
