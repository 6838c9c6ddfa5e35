"""Runs of one program on cases, and what each comes to."""
