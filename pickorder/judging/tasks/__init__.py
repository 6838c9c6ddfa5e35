"""What the engine sees of a problem (task.py), and how ours are shown to it."""
