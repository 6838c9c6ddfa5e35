"""These modules hold the results of judging, their points and their caches."""
