"""Why a program failed, down to its line. `diagnose.py` leads through the rest."""
