"""This adds the optional C extension, which pyproject.toml cannot declare."""

import sys
import sysconfig

from setuptools import Extension, setup

# PyPy and the free-threaded builds have no stable ABI, and use digits.py.
STABLE_ABI = sys.implementation.name == "cpython" and not sysconfig.get_config_var(
    "Py_GIL_DISABLED"
)
DIGITS = Extension(
    "pickorder.reading._digits",
    ["pickorder/reading/_digits.c"],
    py_limited_api=True,
    optional=True,  # if it cannot be built, the install goes on without it
)


setup(
    ext_modules=[DIGITS] if STABLE_ABI else [],
    options={"bdist_wheel": {"py_limited_api": "cp310"}} if STABLE_ABI else {},
)
