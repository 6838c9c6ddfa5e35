"""The settings files and the programs of an ICPC package, which a plain folder may have too."""
