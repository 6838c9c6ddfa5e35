"""The formats in which people keep a problem. Each reads its files into a `Description`."""
