"""These helpers count, quote and shorten for messages, and keep a user's text harmless."""


def as_text(content: bytes) -> str:
    """Return what a program printed as text, with escapes for any bytes that are not UTF-8."""
    return content.decode(errors="backslashreplace")


def printable(text: str) -> str:
    """Return the text with everything that a terminal would act on written as an escape."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def shortened(text: str, width: int = 40) -> str:
    return printable(text if len(text) <= width else text[:width] + "...")


def quoted(text: str, width: int = 40) -> str:
    return f'"{shortened(text, width)}"'


def listed(items: list[str], separator: str = ", ", most: int = 5) -> str:
    more = [f"and {len(items) - most} more"] if len(items) > most else []
    return separator.join([*items[:most], *more])


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
