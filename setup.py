"""What pyproject.toml cannot say: the optional C extension, and the docs inside the package."""

import sys
import sysconfig

from setuptools import Extension, setup
from setuptools.command.build_py import build_py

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


class BuildWithDocs(build_py):
    """A TLE's JSON names the page with the method, so an install has to have it."""

    def run(self):
        super().run()
        if not self.editable_mode:
            self.copy_tree("docs", f"{self.build_lib}/pickorder/docs")


setup(
    cmdclass={"build_py": BuildWithDocs},
    ext_modules=[DIGITS] if STABLE_ABI else [],
    options={"bdist_wheel": {"py_limited_api": "cp310"}} if STABLE_ABI else {},
)
