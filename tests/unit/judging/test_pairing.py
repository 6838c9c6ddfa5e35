"""The one rule by which inputs and answers find each other."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pickorder.judging.tasks.pairing import paired

# The input and the answer, with {} for what tells one test from another.
NAMINGS = [
    "{}.in {}.out",
    "{}.IN {}.Ans",
    "{}.input {}.expected",
    "{}.inp {}.ok",
    "{}.in {}.sol",
    "{}.in.txt {}.out",
    "{}.in {}.in.out",
    "{}.dat {}.ans",
    "{}.txt {}.ans",
    "{}.txt {}_out.txt",
    "{}.i {}.o",
    "{} {}.a",
    "I.{} O.{}",
    "in{} out{}",
    "{}in.txt {}out.txt",
    "input_{}.txt expected_output_{}.txt",
    "input{}.txt input{}.out",
    "TestInput{}.txt TestOutput{}.txt",
    "sampleinput{}.txt sampleoutput{}.txt",
    "testin{}.txt testout{}.txt",
    "Input_({}).txt output_({}).TXT",
    "sum.in{} sum.ans{}",
    "sum.in.{}a sum.out.{}a",
    "output.{}.in output.{}.out",
    "in/{}.txt out/{}.txt",
    "in/{}.in out/{}.in",
    "in/{}.in out/{}.out",
    "in/max_ans_{} out/max_ans_{}",
    "inputs/{}.txt results/{}.txt",
    "input/input{}.txt output/output{}.txt",
    "out/input{}.txt out/output{}.txt",
    "test_inputs/g/{}.txt expected_outputs/g/{}.txt",
    "{}/input.txt {}/output.txt",
    "예제{}.in 예제{}.out",
]


def pairs_in(names):
    tests, lone_answers, _ = paired([Path(name) for name in names], Path())
    found = {tuple(file.as_posix() for file in (test.input, *test.answers)) for test in tests}
    return found, [file.as_posix() for file in lone_answers]


@given(st.sampled_from(NAMINGS), st.sets(st.integers(0, 120), min_size=1, max_size=6), st.randoms())
def test_each_input_finds_its_own_answer_in_any_order(naming, numbers, random):
    pairs = {tuple(naming.replace("{}", str(number)).split()) for number in numbers}
    names = sorted(name for pair in pairs for name in pair)
    random.shuffle(names)
    assert pairs_in(names) == (pairs, [])


@pytest.mark.parametrize("naming", NAMINGS)
def test_no_answer_goes_to_another_test(naming):
    given_name, answer = naming.split()
    found, _ = pairs_in([given_name.replace("{}", "1"), answer.replace("{}", "2")])
    assert all(len(test) == 1 for test in found)


@pytest.mark.parametrize(
    "tests",
    [
        ["big_input.in big_input.ans", "big_output.in big_output.ans", "big.in big.ans"],
        ["big_input.in", "big_output.in"],
        ["big_input/1.in", "big_output/1.in"],
        ["t.in.a t.out.a", "t.in.i t.out.i", "t.in.o t.out.o"],
        ["I/1.in", "O/1.in"],
        ["in/i.txt out/i.txt", "in/o.txt out/o.txt"],
        ["1.in 1.ans 1.out"],
        ["1-1.in 1-1.out.txt", "11.in 11.out.txt"],
        ["1.in 1.out", "01.in 01.out"],
    ],
)
def test_a_word_that_is_part_of_the_name(tests):
    assert pairs_in(" ".join(tests).split()) == ({tuple(test.split()) for test in tests}, [])
