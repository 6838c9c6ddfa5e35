"""Who has sent what: the platforms' names, and the archives inside."""

import gzip
import io
import os
import tarfile
import unicodedata
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager

import pytest
from classes import in_folder, zipped
from packages import write_files, write_zip

from pickorder import problems
from pickorder.errors import Refusal
from pickorder.grading.downloads import download, scan
from pickorder.grading.downloads.other_files import OUR_REPORT
from pickorder.judging.tasks.built_in import BuiltInTask


@pytest.fixture(params=["zip", "folder"])
def sent(request, tmp_path):
    """The work of each student, by name and number."""

    def read(files):
        if request.param == "zip":
            return works_in(write_zip(tmp_path / "class.zip", files))
        return works_in(write_files(tmp_path / "class", files))

    return read


@contextmanager
def opened(path):
    with ExitStack() as held:
        yield download.DownloadReader([BuiltInTask(problems.find("prizes"))], False, [], held).read(
            [path]
        )


def works_in(path):
    with opened(path) as found:
        return {hand_in.student[:2]: scan.work_in(hand_in.folders()) for hand_in in found.hand_ins}


def paths(found):
    return [str(source.path) for source in found.sources]


def tarred(files):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return stream.getvalue()


def with_password(content):
    """As far as the zip's directory says."""
    flags = content.index(b"PK\x01\x02") + 8
    return content[:flags] + b"\x01" + content[flags + 1 :]


@pytest.mark.parametrize(
    ("name", "student", "number", "file"),
    [
        ("Ann Lee_12_assignsubmission_file/a_1_2_b.py", "Ann Lee", "12", "a_1_2_b.py"),
        ("Ann Lee_12_assignsubmission_file_/a.py", "Ann Lee", "12", "a.py"),
        ("Ann Lee_12_assignsubmission_file_my_a.py", "Ann Lee", "12", "my_a.py"),
        ("Participant_7_assignsubmission_file/x/a.py", "Participant", "7", "x/a.py"),
        (". Singh_7_assignsubmission_file/a.py", ". Singh", "7", "a.py"),
        ("Default group_assignsubmission_file/a.py", "Default group", "", "a.py"),
        (unicodedata.normalize("NFD", "김철수_3_assignsubmission_file/a.c"), "김철수", "3", "a.c"),
        ("leeann_123_456_main.py", "leeann", "123", "main.py"),
        ("leeann_LATE_123_456_hw_1_2_a-1.py", "leeann", "123", "hw_1_2_a-1.py"),
        ("anon_aB3x9_456_main.py", "anon", "aB3x9", "main.py"),
        ("LATE_anon_aB3x9_456_main.py", "anon", "aB3x9", "main.py"),
        ("김철수_1_2_main.cpp-1.txt", "김철수", "1", "main.cpp-1.txt"),
        ("ann/src/a.py", "ann", "", "src/a.py"),
        ("ann_1_2_x/a.py", "ann_1_2_x", "", "a.py"),
        ("build/a.py", "build", "", "a.py"),
        ("ann.py", "ann", "", "ann.py"),
    ],
)
def test_the_names(sent, name, student, number, file):
    found = sent({name: "x", "__MACOSX/._ann.py": "", ".DS_Store": "", "marks.csv": ""})
    assert {who: paths(one) for who, one in found.items()} == {(student, number): [file]}


def test_nobody_vanishes_and_namesakes_stay_apart(sent):
    found = sent(
        {
            "Kim_1_assignsubmission_file/a.py": "",
            "Kim_1_assignsubmission_onlinetext/onlinetext.html": "",
            "Kim_2_assignsubmission_file/essay.pdf": "",
            "park/.hidden": "",
        }
    )
    assert {who: paths(one) + one.others for who, one in found.items()} == {
        ("Kim", "1"): ["a.py", "onlinetext.html"],
        ("Kim", "2"): ["essay.pdf"],
        ("park", ""): [],
    }


def test_canvas_has_texts_and_links_too(sent):
    found = sent(dict.fromkeys(["lee_3_text.html", "lee_LATE_4_link.html", "kim_5_6_a.py"], ""))
    assert {who: paths(one) + one.others for who, one in found.items()} == {
        ("kim", "5"): ["a.py"],
        ("lee", "3"): ["text.html"],
        ("lee", "4"): ["link.html"],
    }


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["class/ann/a.py", "class/bo/a.py"], "ann bo"),
        (["hw-submissions/hw-ann/a.py"], "hw-ann"),
        (["any/Ann_1_assignsubmission_file/a.py"], "Ann"),
        (["ann/main.py", "ann/main_v2.py"], "ann"),
        (["ann/src/a.py"], "ann"),
    ],
)
def test_a_folder_around_the_class_is_no_student(sent, files, names):
    assert [name for name, _ in sent(dict.fromkeys(files, ""))] == names.split()


@pytest.mark.parametrize(("code_page", "is_garbled"), [("utf-8", False), ("cp949", True)])
def test_a_zip_that_does_not_name_its_code_page(tmp_path, code_page, is_garbled):
    name = "김철수".encode(code_page)
    content = zipped({"x" * len(name) + "/a.py": ""}).replace(b"x" * len(name), name)
    (tmp_path / "a.zip").write_bytes(content)
    with opened(tmp_path / "a.zip") as found:
        assert ("garbled" in "".join(found.remarks)) == is_garbled
        assert ([hand_in.student.name for hand_in in found.hand_ins] == ["김철수"]) != is_garbled


def test_the_work_among_its_clutter(sent):
    clutter = ".venv/a.py node_modules/a.js __MACOSX/._a.py .git/hooks/a.py"
    clutter += " CMakeFiles/id.c my/pyvenv.cfg my/bin/a.py module-info.java"
    files = dict.fromkeys([*clutter.split(), "src/bin/a.rs", "a.CPP.txt", "a.h", "notes.txt"], "")
    inner = {"in.tar-1.gz": gzip.compress(tarred({"./deep/b.py": b"mine"}))}
    found = sent({"ann/hw.ZIP": zipped(files | inner)})
    expected = ["a.CPP.txt", "a.h", "in.tar-1.gz/deep/b.py", "src/bin/a.rs"]
    assert paths(found["ann", ""]) == [f"hw.ZIP/{name}" for name in expected]
    assert found["ann", ""].sources[2].content == b"mine" and not found["ann", ""].unread


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.rar", "Rar!", "only a zip or a tar"),
        ("a.zip", "Rar!", "not a zip"),
        ("a.zip", zipped({"b.py": "x" * 999})[:-30], "not a zip"),
        ("a.zip", with_password(zipped({"b.py": ""})), "needs a password"),
        ("a.tgz", gzip.compress(tarred({"b.py": b""}))[:-9], "ended before"),
        (
            "a.zip",
            zipped({f"x/N_{n}_assignsubmission_file/a.py": "" for n in "12"}),
            "several stud",
        ),
        ("a.rb", "puts 1", "its language"),
        ("a.zip", zipped({"../../b.py": ""}), "would land outside"),
        ("a.zip", zipped({"C:\\b.py": ""}), "would land outside"),
        ("a.tar", tarred({"/b.py": b""}), "would land outside"),
        ("a.zip", zipped({}, {"b.py": "../../bo/a.py"}), "it is a link"),
        ("a.zip", zipped({"d/" * 50 + "b.py": ""}), "over 40 folders deep"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({})})}), "over 2 deep"),
        ("a.zip", zipped(dict.fromkeys(map(str, range(100)), "")), "over 99 files"),
        ("a.tgz", gzip.compress(bytes(3 * 2**20)), "over 1 MB"),
        ("a.zip", zipped({f"{n}.py": "" for n in range(4)}), "over 3 source files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_a_note_for_that_student(sent, monkeypatch, name, content, cause):
    limits = {"DEEPEST_ARCHIVE": 2, "MOST_FILES": 99, "MOST_MEGABYTES": 1, "MOST_SOURCES": 3}
    for limit, value in limits.items():
        monkeypatch.setattr(scan, limit, value)
    found = sent({f"ann/{name}": content, "bo/a.py": "right"})
    (note,) = found["ann", ""].unread
    assert note.startswith(name) and cause in note
    assert paths(found["bo", ""]) == ["a.py"] and not found["bo", ""].unread


def test_a_huge_source_is_not_read_whole(sent):
    found = sent(in_folder("ann", {"a.zip": zipped({"a.py": bytes(17 * 2**20)}), "b.py": ""}))
    assert found["ann", ""].unread == ["a.zip/a.py was not read: it is over 16 MB"]
    assert paths(found["ann", ""]) == ["b.py"]


def test_no_link_and_no_pipe_in_a_folder_is_opened(tmp_path):
    folder = write_files(tmp_path / "class", {"ann/a.py": "mine", "bo/.keep": ""})
    (folder / "bo/a.py").symlink_to("../ann/a.py")
    (folder / "bo/more").symlink_to("../ann")
    (folder / "cy").symlink_to("ann")
    os.mkfifo(folder / "bo/b.py")
    found = works_in(folder)
    assert [len(one.sources) for one in found.values()] == [1, 0, 0]
    assert [len(one.unread) for one in found.values()] == [0, 2, 1]


def test_one_entry_that_leads_outside_spoils_no_download(tmp_path):
    files = {"ann/../../a.py": "", "../b.py": "", "/c.py": "", "bo/a.py": ""}
    with opened(write_zip(tmp_path / "a.zip", files)) as found:
        assert [hand_in.student.name for hand_in in found.hand_ins] == ["ann", "bo"]
        assert len(found.passed_over) == 2


def test_a_zips_entries_are_read_one_at_a_time(tmp_path):
    """Python 3.12.1 and 3.13.0 would mix them up."""
    with opened(write_zip(tmp_path / "a.zip", {"a.py": "1", "b.py": "2"})) as found:
        first, second = found.hand_ins
        with ThreadPoolExecutor() as threads, first.parts[0].entry.open():
            other = threads.submit(scan.work_in, second.folders())
            assert not wait([other], timeout=0.1).done
        assert other.result().sources[0].content == b"2"


def test_what_is_no_download(tmp_path):
    (tmp_path / "a.py").write_text("print(1)")
    zipfile.ZipFile(tmp_path / "empty.zip", "w").close()
    for name, said in ("a.py", "a zip or a folder"), ("empty.zip", "no student"), ("x", "No such"):
        with pytest.raises(Refusal, match=said):
            works_in(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "is_ours"),
    [
        ("WA: wrong answer on case 3", True),
        ("Ann: 40 of 100 points", True),
        ("SOURCE: my notes", False),
        ("PROJE: toplama", False),
    ],
)
def test_a_students_own_report_is_not_taken_for_our_feedback(text, is_ours):
    assert bool(OUR_REPORT.search(text)) == is_ours
