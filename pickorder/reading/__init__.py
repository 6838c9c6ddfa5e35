"""From bytes to text to cells to checked columns. The ways in are reader, strict and rows."""
