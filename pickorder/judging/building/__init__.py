"""From a source file or a command to a program that can be run."""
