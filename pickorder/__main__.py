"""`python -m pickorder` runs the `pickorder` command."""

import sys

from pickorder.cli import main

if __name__ == "__main__":
    sys.exit(main())
