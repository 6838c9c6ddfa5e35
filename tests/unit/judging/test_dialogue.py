from pickorder.judging.system.dialogue import (
    INTERACTOR,
    LARGEST,
    PROGRAM,
    DialogueRecorder,
    with_names,
)


def test_pieces_become_lines_with_their_speakers():
    recorder = DialogueRecorder()
    for speaker, said in [(PROGRAM, b"? "), (PROGRAM, b"1\n\n<2 "), (INTERACTOR, b"no\n")]:
        recorder.add(speaker, said)
    assert with_names(recorder.new_lines()).splitlines() == [
        b"program:    ? 1",
        b"program:    ",
        b"program:    <2 ",
        b"interactor: no",
    ]
    recorder.add(PROGRAM, b"! 3")
    assert (recorder.new_lines(), recorder.rest()) == (b"", b">! 3\n")
    dialogue = recorder.dialogue()
    assert dialogue.lacks_line_end and dialogue.of_program == b"? 1\n\n<2 \n! 3\n"


def test_a_long_dialogue_keeps_its_start_and_its_end():
    recorder = DialogueRecorder()
    for number in range(2000):
        recorder.add(PROGRAM, b"%d %s\n" % (number, b"x" * 9999))
    text = recorder.dialogue().text
    *start, gap = text[: text.index(b" here)")].split(b"\n")
    assert len(text) <= LARGEST and gap.endswith(b"MB are left out")
    assert [line.split()[0] for line in start] == [b">%d" % at for at in range(len(start))]
    assert text.endswith(b"\n>1999 " + b"x" * 9999 + b"\n")
