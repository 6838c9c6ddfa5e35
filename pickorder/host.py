"""These constants tell which operating system this is.

Code that only one system can run asks `sys.platform` instead, as mypy needs.
"""

import sys

IS_WINDOWS, IS_MAC = sys.platform == "win32", sys.platform == "darwin"
# These are the seconds to wait before each retry. Windows neither moves nor removes a file that is
# open, and a virus scanner opens each new one.
PAUSES = (0.05, 0.2, 0.75) if IS_WINDOWS else ()
