"""Many programs on the same cases, with a row for each. `grade.py` leads through the rest."""
