"""Scripts that start a program on Windows or a Mac as a judge's Linux would."""
