"""A package as a zip."""

import zipfile

import pytest
from packages import ADDS, SUMS, write_zip

from pickorder import zips
from pickorder.errors import Refusal


def unpacked(tmp_path, files, links=()):
    folder = tmp_path / "inner/out"
    folder.mkdir(parents=True)
    broken = zips.unpack(str(write_zip(tmp_path / "a.zip", files, links)), folder)
    found = (file for file in folder.rglob("*") if not file.is_dir())
    return {file.relative_to(folder).as_posix(): file.read_text() for file in found}, broken


@pytest.mark.parametrize("start", ["", "sums/", "sums\\"])
def test_it_is_judged_flat_or_in_a_folder(judged, program, tmp_path, start):
    files = {start + name: text for name, text in SUMS.items()} | {"__MACOSX/._a": "", "README": ""}
    given = write_zip(tmp_path / "sums.kpp", files)
    assert judged(given, program(ADDS))["cases"] == 2
    result = judged(given, program("input(); print(3)"), "--save", tmp_path)
    assert result["file"] == str(given / start.strip("/\\") / "data/secret/big.in")
    assert (tmp_path / "sums-1.in").read_text() == result["input"] == "1000 2000\n"


def test_links_become_copies_and_never_lead_outside(tmp_path):
    (tmp_path / "secret").write_text("mine")
    links = {"b": "a", "c/1": "../a/1", "up": "../../secret", "root": str(tmp_path / "secret")}
    links |= {"self": "self", "c/circle": "../c"}
    files, broken = unpacked(tmp_path, {"a/1": "one", "up/x": "two"}, links)
    assert files == {"a/1": "one", "b/1": "one", "c/1": "one", "up/x": "two"}
    assert broken == ["up", "root", "self", "c/circle"]


def test_a_test_that_is_a_broken_link_is_refused(cli, program, tmp_path):
    given = write_zip(tmp_path / "a.zip", SUMS, {"data/secret/2.in": "../../../2.in"})
    assert "data/secret/2.in: this is a link to nothing" in cli("judge", given, program("")).err


@pytest.mark.parametrize("name", ["../x", "a/../../x", "..\\x", "/x", "C:/x", "C:x"])
def test_nothing_lands_outside(tmp_path, name):
    with pytest.raises(Refusal, match="would land outside"):
        unpacked(tmp_path, {"first": "", name: ""})
    assert [file.name for file in tmp_path.rglob("*") if file.is_file()] == ["a.zip"]


@pytest.mark.parametrize(
    ("files", "links", "said"),
    [
        ({"a": "x" * (2**20 + 1)}, {}, "over 1 MB"),
        ({"a": "x" * 600_000}, {"b": "a"}, "over 1 MB"),
        (dict.fromkeys("abcdef", ""), {}, "over 5 files"),
    ],
    ids=range(3),
)
def test_past_a_limit_nothing_is_written(tmp_path, monkeypatch, files, links, said):
    monkeypatch.setattr(zips, "MOST_MEGABYTES", 1)
    monkeypatch.setattr(zips, "MOST_FILES", 5)
    with pytest.raises(Refusal, match=said):
        unpacked(tmp_path, files, links)
    assert not list((tmp_path / "inner/out").iterdir())


def test_a_damaged_zip_is_refused(cli, program, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("1.in", "the input")
    whole = (tmp_path / "a.zip").read_bytes()
    for content in whole.replace(b"the input", b"an insert"), whole[:-30]:
        (tmp_path / "a.zip").write_bytes(content)
        code, _, err = cli("judge", tmp_path / "a.zip", program(""))
        assert code == 2 and "a.zip" in err
