"""These modules hold what a judging comes to. They hold plain values, and run nothing."""
