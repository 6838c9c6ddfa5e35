"""These files are loaded into a slow program, and print its stack many times a second."""
