"""Files to take elsewhere: a solver to submit, and cases with their answers."""
