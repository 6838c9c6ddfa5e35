"""This package finds which of a student's files make a program, and what their names say."""
