from pickorder.reading.digits import Ranges

def scan(
    text: bytes, start: int, ranges: Ranges, most: int, separator: bytes, /
) -> tuple[list[bytearray], int]: ...
