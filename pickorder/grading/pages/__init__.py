"""A grading makes two kinds of page: a report for each student, and one of the class for the coach.

They have no script of their own, and the templates escape every value that they are given.
"""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from pickorder.grading.tables import readable
from pickorder.wording import counted


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"readable": readable, "counted": counted}
    return environment


def rendered(template: str, **values: object) -> bytes:
    return templates().get_template(template).render(values).encode(errors="backslashreplace")
