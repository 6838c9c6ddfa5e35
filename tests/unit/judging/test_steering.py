"""A Python generator gives the same inputs in our runner, and valid ones when steered."""

import subprocess
import sys
from contextlib import ExitStack
from itertools import islice

import pytest
from stressing import EVERY_FUNCTION, PRINT, SEEDED, arrays
from support import EXAMPLES
from words import Words

from pickorder.judging.stress import search, shrinking
from pickorder.judging.stress.capacity import Capacity
from pickorder.judging.stress.generator import Generated, PythonGenerator, order_for
from pickorder.judging.stress.inputs import is_usable
from pickorder.judging.stress.largest import Largest
from pickorder.judging.stress.steering.draws import RANDOM
from pickorder.judging.system import scratch
from pickorder.judging.system.cache import open_cache
from pickorder.judging.system.scheduler import scheduled
from pickorder.judging.tasks.jury_programs import BuildTools, lone_program
from pickorder.judging.tasks.task import CaseData


@pytest.fixture
def inputs(program):
    with ExitStack() as held:
        cache, batch = held.enter_context(open_cache()), held.enter_context(scheduled(1))
        tools = BuildTools(lambda: held.enter_context(scratch.new_folder()), None, cache, batch)

        def of(source, seed=0):
            found = search.inputs_of(lone_program(program(source)), seed, Words(), tools)
            found.batch = batch
            return found

        yield of


def texts(found, count):
    orders = list(islice(found.orders(), count))
    return [made.text.decode() for made in found.in_time(orders, 60, found.batch)]


def example(name):
    return (EXAMPLES / f"generators/{name}.py").read_text()


def test_a_plain_seed_gives_what_the_generator_prints_by_itself(inputs):
    found = inputs(EVERY_FUNCTION)
    assert isinstance(found.generator, PythonGenerator) and found.sizes == []
    for made in found.generator.each([order_for(3), order_for(44)], found.batch):
        command = [sys.executable, "-c", EVERY_FUNCTION, str(made.order["seed"])]
        assert made.text == subprocess.check_output(command)


def test_an_order_gives_the_same_input_however_often_the_runner_has_run(inputs):
    draws = "random.randint(1, 99) for _ in range(random.randint(1, 9))"
    found = inputs(f"{SEEDED}print(sum({draws}), list({draws}), len(''.join(map(str, ({draws})))))")
    made = found.generator.each([found.steered(1, 5, records=True)] * 30, found.batch)
    assert len({(one.text, tuple(one.draws)) for one in made}) == 1


def test_a_module_beside_the_generator_remembers_no_earlier_input(inputs, program):
    program("used = []\n", "kit.py")
    found = inputs(SEEDED + "import kit\nkit.used.append(random.randint(1, 99))\nprint(*kit.used)")
    assert {len(text.split()) for text in texts(found, 20)} == {1}


def test_the_seed_fixes_the_inputs_which_start_tiny_and_have_ties_and_extremes(inputs):
    first, again, other = (texts(inputs(arrays(200_000), seed), 48) for seed in (1, 1, 2))
    assert first == again != other
    lists = [list(map(int, text.split()[1:])) for text in first]
    assert max(map(len, lists)) <= 8 and all(1 <= value <= 10**9 for a in lists for value in a)
    assert any(len(set(a)) < len(a) for a in lists) and any(10**9 in a for a in lists)


@pytest.mark.parametrize(
    "twice",
    [
        "a = random.Random(5).sample(range(99), 3)\nb = random.Random(5).sample(range(99), 3)",
        "s = random.getstate()\na = [random.random()]\nrandom.setstate(s)\nb = [random.random()]",
    ],
    ids=["seed", "state"],
)
def test_a_generator_that_counts_on_the_same_numbers_twice_is_not_steered(inputs, twice):
    found = inputs(f"{SEEDED}{twice}\nprint(a == b, random.randint(1, 999))")
    assert found.sizes is None and all(text.startswith("True") for text in texts(found, 20))
    steered = found.generator.each([order_for(1, RANDOM), order_for(2, RANDOM)], found.batch)
    assert not any(map(is_usable, steered))


@pytest.mark.parametrize("fate", ["while True: pass", "1 / 0", "import os; os._exit(0)"])
def test_a_generator_that_fails_on_steered_draws_loses_only_that_try(inputs, fate):
    draw = "a = [random.randint(1, 10**9)]\nprint(end='spoilt' * (a == [10**9]))\n"
    printed = texts(inputs(f"{SEEDED}{draw}if a == [10**9]:\n    {fate}\n{PRINT}"), 30)
    assert len(printed) > 10 and all(1 <= int(text.split()[1]) < 10**9 for text in printed)
    assert all(text.startswith("1\n") for text in printed)


def has_tie_of_negatives(words):
    return any(word.startswith("-") and words.count(word) > 1 for word in words)


def has_vertex_of_degree_3(words):
    return any(words[1:].count(word) > 2 for word in words[1:])


@pytest.mark.parametrize(
    ("source", "fails", "smallest"),
    [
        (example("arrays"), has_tie_of_negatives, len("1\n2\n-1 -1\n")),
        (example("tree"), has_vertex_of_degree_3, len("4\n1 2\n1 3\n1 4\n")),
        (example("grid"), lambda words: "".join(words).count("#") > 2, len("1 3\n###\n")),
        (SEEDED + "print(*random.sample(range(-999, 999), 3))", lambda _: True, len("0 1 2\n")),
    ],
    ids=["array", "tree", "grid", "sample"],
)
def test_a_failing_input_shrinks_to_the_smallest(inputs, source, fails, smallest):
    found = inputs(source)
    orders = [found.steered(index, cap=20) for index in range(40)]
    made = found.generator.each(orders, found.batch)
    start = next(
        one for one in made if len(one.text) > smallest and fails(one.text.decode().split())
    )
    shrinker = shrinking.InputShrinker(
        found,
        lambda batch, made: CaseData(made.text, None),
        lambda case: bool(case and fails(case.input.decode().split())),
        found.batch,
    )
    shrinker.shrink(start.text, start.order)
    assert len(shrinker.best.text) == smallest


@pytest.mark.parametrize(
    ("tests", "most", "first_lines"),
    [
        ("3", "500", ["3", "500"]),
        ("5", "500 // t", ["1", "500"]),
        ("10**5", "10**4", ["1", "10000"]),
    ],
    ids=["both", "divided", "out of reach"],
)
def test_the_largest_input_has_the_longest_array(inputs, tests, most, first_lines):
    each = f"    n = random.randint(1, {most})\n    print(n)\n    print(*random.choices('12', k=n))"
    source = f"{SEEDED}t = random.randint(1, {tests})\nprint(t)\nfor _ in range(t):\n{each}"
    largest = Largest(found := inputs(source), found.batch)
    lines = largest.made(largest.order(RANDOM, largest.targets)).text.decode().splitlines()
    assert lines[:2] == first_lines and largest.sizes[-1] == int(first_lines[1])


def test_the_reference_is_spared_what_is_like_an_input_that_was_too_slow():
    def made(n, value):
        return Generated(order_for(1, sizes=["n"]), peaks={"n": n, "value": value})

    capacity = Capacity()
    capacity.note_success(made(20, 1000))
    capacity.note_failure(made(30, 9999))
    capacity.note_failure(made(1, 5))  # Nothing sets this one apart.
    assert capacity.is_too_much(made(33, 1)) and not capacity.is_too_much(made(20, 10**9))


@pytest.mark.parametrize("most", [100, 200_000])
def test_sizes_and_values_rise_without_a_leap(inputs, most):
    """A brute force has to get slow before its bit mask overflows, or its loop is endless."""
    lists = [list(map(int, text.split())) for text in texts(inputs(arrays(most)), 290)]
    assert max(lists[0] + lists[1]) < 20
    assert [n for n in dict.fromkeys(n for n, *_ in lists) if n > 10][:25] == list(range(11, 36))


def test_a_lone_number_is_the_size(inputs):
    found = inputs(SEEDED + "print(random.randint(1, 10**12))")
    largest = Largest(found, found.batch)
    assert [made.text for made in largest.in_each_style()] == [b"1000000000000\n"]
