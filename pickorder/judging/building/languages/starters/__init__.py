"""These files start a program on Windows or a Mac, so that it runs as on a judge's Linux."""
