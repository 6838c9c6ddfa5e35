"""These modules read an ICPC package's settings and programs, which a plain folder may have too."""
