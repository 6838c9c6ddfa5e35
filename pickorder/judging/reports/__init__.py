"""These modules present a result as text, as JSON, in one line or on a page."""
