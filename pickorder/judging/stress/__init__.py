"""These modules find a small failing input with a generator and a reference solution.

task.py is the task of `stress`, and in_package.py does the same search for a package. Both take
their inputs from inputs.py, their answers from reference.py and a smaller input from shrinking.py.
"""
