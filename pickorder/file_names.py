"""The names that Windows allows for a file or a folder."""

import re
from pathlib import PurePath

FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]|[. ]$')  # a last dot or space would be dropped
DEVICE = re.compile(r"(?i)^(con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³])(?= *(?:\.|$))")


def for_windows(name: str) -> str:
    """
    >>> [for_windows(name) for name in ("why?.in", "aux.in", "Jr.", "auxiliary.in")]
    ['why%3F.in', 'aux_.in', 'Jr%2E', 'auxiliary.in']
    """
    return DEVICE.sub(r"\1_", FORBIDDEN.sub(lambda sign: f"%{ord(sign[0]):02X}", name))


def suits_windows(path: str | PurePath) -> bool:
    path = PurePath(path)
    return all(for_windows(name) == name for name in path.parts if name not in (path.anchor, ".."))
