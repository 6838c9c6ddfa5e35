"""What a program starts with on Windows or a Mac, so that it runs as on a judge's Linux."""
