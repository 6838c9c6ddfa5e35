"""This package turns a source file or a command into a program that can be run."""
