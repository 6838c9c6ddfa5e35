"""Run a program on many cases, and turn its first failure into a small one with a reason."""
