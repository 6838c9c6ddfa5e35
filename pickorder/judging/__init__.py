"""This package runs a submission on test cases, shrinks its first failure and explains it."""
