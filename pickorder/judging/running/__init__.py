"""These modules run one program on test cases, give each run its verdict and shrink a failure."""
