"""The ICPC's own checker on every package. It takes minutes, so `make packages` runs it apart."""

import re
import subprocess
import sys

import pytest
from support import NAMES

from pickorder.problems import RULES

PARTS = ["config", "data", "validators", "submissions", "graders"]  # the statement needs TeX


@pytest.mark.parametrize("name", NAMES[::-1])  # the slowest first
@pytest.mark.parametrize("rules", RULES[::-1])
def test_verifyproblem_finds_no_error(cli, tmp_path, name, rules):
    assert cli("export", name, tmp_path / name, "--rules", rules).code == 0
    command = [sys.executable, "-m", "problemtools.verifyproblem", tmp_path / name, "-p", *PARTS]
    result = subprocess.run(command, capture_output=True, text=True)
    report = result.stdout + result.stderr
    assert result.returncode == 0 and "tested: 0 errors" in report, report
    assert re.findall("WARNING.*", report) == ["WARNING License is 'unknown'"]
