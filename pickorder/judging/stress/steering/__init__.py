"""These modules run inside the process of a Python generator, and steer its random numbers.

They import nothing else of pickorder, since nothing else is there for them in a sandbox.
"""
