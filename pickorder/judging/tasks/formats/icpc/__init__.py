"""The ICPC's package format, legacy and 2025-09, with what DOMjudge adds. See `package.py`."""
