"""Print what problemtools gives each submission of a package, as JSON on the last line.

The arguments are those of verifyproblem, whose own report leaves out the score of a failed group.
"""

import json
from contextlib import suppress

from problemtools import verifyproblem
from problemtools.checks import submissions
from problemtools.model import TestDataGroup

found = {}
check = submissions._check_submission


def recording(submission, *arguments):
    results = check(submission, *arguments)
    groups = [result for result in results if isinstance(result.test_node, TestDataGroup)]
    found[str(submission.path)] = {
        "/".join(group.test_node.name.split(".")[1:]): [group.verdict, group.score]
        for group in groups
    }
    return results


submissions._check_submission = recording
with suppress(SystemExit):
    verifyproblem.main()
print(json.dumps(found))
