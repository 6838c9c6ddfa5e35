"""Each format has its own way to state what its tests are worth."""
