"""This package writes files to take elsewhere: solvers, statements, test sets and packages."""
