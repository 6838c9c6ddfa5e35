"""These modules read the formats in which people keep a problem, each into a `Description`."""
