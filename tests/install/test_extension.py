"""The C extension passes its own tests when it is built with sanitizers."""

import os
import subprocess
import sys
import sysconfig

from support import ROOT, linux_only, needs

TESTS = ROOT / "tests/unit/reading/test_digits.py"


@linux_only
@needs("gcc")
def test_the_extension_under_sanitizers(tmp_path):
    flags = "-shared -fPIC -O1 -Wall -Wextra -Werror -fsanitize=address,undefined"
    flags += " -fno-sanitize-recover=all"
    built, source = tmp_path / "_digits.so", ROOT / "pickorder/reading/_digits.c"
    headers = sysconfig.get_path("include")
    subprocess.run(["gcc", *flags.split(), "-isystem", headers, "-o", built, source], check=True)
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    # Python's own allocator would hide an overflow, and Python leaks on purpose at its exit.
    # To note where each of Python's objects was allocated takes long, and finds no more faults.
    options = "detect_leaks=0:malloc_context_size=0"
    sanitized = {"LD_PRELOAD": runtime, "PYTHONMALLOC": "malloc", "ASAN_OPTIONS": options}
    script = (
        "import sys, _digits, pytest\n"
        "sys.modules['pickorder.reading._digits'] = _digits\n"
        f"sys.exit(pytest.main([{str(TESTS)!r}, '-qs', '-k', 'not Python']))"
    )
    call, environment = [sys.executable, "-c", script], {**os.environ, **sanitized}
    result = subprocess.run(call, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 0 and "skipped" not in result.stdout, result.stdout + result.stderr
