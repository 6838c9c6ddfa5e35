"""Run what the README and the docs show. In shown output, `...` stands for anything."""

import doctest
import re
import shlex
import shutil
import subprocess

import pytest
from support import COMMAND, EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, kind):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{kind}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def printed_by(line, folder):
    line, _, target = line.partition(" > ")
    program, *words = shlex.split(line.replace("python3 -m pickorder", "pickorder"))
    if program == "cat":
        return (folder / words[0]).read_text()
    assert program == "pickorder"
    result = subprocess.run([*COMMAND, *words], cwd=folder, capture_output=True, text=True)
    if target:
        (folder / target).write_text(result.stdout)
    return ("" if target else result.stdout) + result.stderr


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_commands(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    for block in blocks(page, "console"):
        for session in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            line, _, shown = session.partition("\n")
            printed = printed_by(line, tmp_path)
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, "", 0
    )
    failed, tried = doctest.DocTestRunner().run(test)
    assert tried and not failed


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page, target)
    assert all(f"(docs/{page.name})" in PAGES[0].read_text(encoding="utf-8") for page in PAGES[1:])
