import copy
import itertools
import pickle
import subprocess
import sys

import numpy
import pandas
import pytest

from pickorder import InputError, prize_winners, removal_order, sale_order

DECK = [[42, 0, 0, 1], [90, 0, 0, 2], [110, 0, 0, 3]]


@pytest.mark.parametrize(
    "form",
    [
        list,
        iter,
        numpy.array,
        lambda rows: numpy.array(rows, dtype=numpy.uint8),
        lambda rows: (iter(row) for row in rows),
    ],
)
def test_any_iterable_of_rows_gives_plain_ints(form):
    order = sale_order(form(DECK))
    assert order == [2, 3, 1]
    assert type(order) is list and {type(card) for card in order} == {int}


def test_the_argument_is_left_alone():
    sticks = [[9, 9, 0, 9], [5, 0, 1, 1]]
    before = copy.deepcopy(sticks)
    assert removal_order(sticks) == [2, 1]
    assert sticks == before


def test_narrow_numpy_types_do_not_overflow():
    sticks = numpy.array([[0, 9999, 10000, 10000], [1, 9999, 1, 9999]], dtype=numpy.int16)
    assert removal_order(sticks) == [2, 1]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "number of cards is 0, but must be 1 to 5000000"),
        (None, "expected rows of integers, but found NoneType"),
        ("1 2 3 4", "expected rows of integers, but found str"),
        ([1, 2, 3, 4], "row 1: expected 4 integers, but found int"),
        ([{1, 2, 3, 4}], "row 1: expected 4 integers, but found set"),
        ([(1, 2, 3)], "row 1: found 3 values, but a card has 4, so nothing is left for the ID"),
        ([(1, 2, 3, 4, 5)], "row 1: found 5 values, but a card has 4"),
        ([(1, 2.0, 3, 4)], "row 1: green angle is 2.0, but must be an integer"),
        ([(1, 2, "3", 4)], "row 1: blue angle is '3', but must be an integer"),
        ([*DECK, (-1, 0, 0, 9)], "row 4: red angle is -1, but must be 0 to 359"),
        ([(0, 0, 0, 2**31)], "row 1: ID is 2147483648, but must be 0 to 2147483647"),
        ([(0, 0, 0, 10**5000)], "row 1: ID is over 40 digits long, but must be 0 to 2147483647"),
        ([*DECK, (0, 0, 0, 2)], "row 4: ID 2 is on row 2 too, but must be distinct"),
    ],
    ids=range(13),
)
def test_refusals(rows, message):
    with pytest.raises(InputError) as caught:
        sale_order(rows)
    assert str(caught.value) == message


def test_an_endless_iterable_is_refused():
    with pytest.raises(InputError, match="number of sticks is over 200000"):
        removal_order(itertools.repeat((0, 0, 0, 0)))


@pytest.mark.parametrize("numbers", [(1, 2, 3, 2), (70, 2**31 - 1, 0, 2**31 - 1)])
def test_the_error_carries_its_facts_through_a_pickle(numbers):
    with pytest.raises(ValueError) as caught:
        prize_winners([(number, 0, 0, 0, 0) for number in numbers])
    error = pickle.loads(pickle.dumps(caught.value))
    assert type(error) is InputError and str(error) == str(caught.value)
    assert (error.row, error.other_row) == (4, 2)
    assert (error.field, error.value) == ("student number", numbers[1])


def test_unknown_rules():
    with pytest.raises(ValueError, match="must be 'statement' or 'contest'"):
        sale_order(DECK, rules="jury")


NAMED = pandas.DataFrame(DECK, columns=["Red", "Green", "Blue", "Card ID"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "frame",
    [
        pandas.DataFrame(DECK),
        pandas.DataFrame(DECK, columns=list("abcd"), index=[9, 8, 7]),
        NAMED.iloc[::-1, ::-1],
        NAMED.assign(name="Ace", price=1.5).astype({"Red": "Int16"}),
        NAMED.set_index("Card ID"),
    ],
    ids=["no names", "other names", "reversed", "more columns", "index"],
)
def test_a_data_frame_goes_by_its_names_or_else_by_position(frame):
    order = sale_order(frame)
    assert order == [2, 3, 1] and {type(card) for card in order} == {int}


def test_a_choice_in_a_data_frame_is_a_warning():
    frame = NAMED.iloc[:, [3, 0, 1, 2]].set_axis(["id", "rot", "grün", "blau"], axis=1)
    with pytest.warns(UserWarning, match="took .'rot', 'grün', 'blau', 'id'") as caught:
        assert sale_order(frame) == [2, 3, 1]
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="took .'r', 'g', 'b', 'key'"):
        assert sale_order(frame.set_axis(["key", "r", "g", "b"], axis=1)) == [2, 3, 1]
    with pytest.warns(UserWarning, match="not as a summary"):
        sale_order(NAMED.rename(index={2: "Total"}))


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (NAMED.drop(columns="Blue"), "of 3 columns, none is named for the blue angle"),
        (NAMED.assign(id=7), '"Card ID" and "id" both fit the ID'),
        (NAMED.assign(Blue=[0, 360, 0]), "row 2: blue angle is 360, but must be 0 to 359"),
        (NAMED.assign(Red=0.5), "row 1: red angle is 0.5, but must be an integer"),
        (NAMED.head(0), "number of cards is 0, but must be 1 to 5000000"),
    ],
    ids=range(5),
)
def test_refusals_of_a_data_frame(frame, message):
    with pytest.raises(InputError) as caught:
        sale_order(frame)
    assert str(caught.value) == message


def test_the_library_does_not_import_pandas():
    script = "import sys, pickorder; pickorder.sale_order([(0, 0, 0, 0)]); print(*sys.modules)"
    assert b"pandas" not in subprocess.check_output([sys.executable, "-c", script]).split()
