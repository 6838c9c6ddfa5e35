"""These helpers take apart the plan of cases that the judge tries."""

from pickorder import problems
from pickorder.problems import cases

MADE = {}


def groups(name, seed):
    """The plan's edge and small cases, its middle ones and its largest."""
    problem = problems.find(name)
    small, largest = max(problem.generators().small_sizes), problem.layout.count.allowed[-1]
    plan = cases.plan(problem, seed)
    return (
        [case for case in plan if case.size <= small],
        [case for case in plan if small < case.size < largest],
        [case for case in plan if case.size == largest],
    )


def identities(recipes):
    return [recipe.command or tuple(recipe.rows()) for recipe in recipes]


def made(name, recipes):
    """The input and the answer of each case, made only once it is asked for."""
    for recipe, identity in zip(recipes, identities(recipes)):
        if (name, identity) not in MADE:
            case = cases.make_case(problems.find(name), recipe.rows(), contest=False)
            MADE[name, identity] = case.input, case.expected
        yield MADE[name, identity]
