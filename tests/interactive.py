"""An interactive problem: the interactor says a number, and the program has to say its double."""

from packages import pair

TALK = """import sys
number = int(open(sys.argv[1]).read())
print(number, flush=True)
reply = sys.stdin.readline()
is_right = reply.strip() == str(2 * number)
if is_right:
    print("thanks", flush=True)
"""
VALIDATOR = f"""#!/usr/bin/env python3
{TALK}
open(sys.argv[3] + "judgemessage.txt", "w").write(f"got {{reply!r}}")
sys.exit(42 if is_right else 43)
"""
INTERACTOR = TALK + "sys.exit(0 if is_right else f'got {reply!r}')\n"
DOUBLES = {
    "problem.yaml": "name: Doubles\nvalidation: custom interactive",
    ".timelimit": "0.3",
    "output_validators/talk/talk.py": VALIDATOR,
    **pair("data/secret/1", "21\n", ""),
}
READ = "import os, sys, time\nnumber = int(sys.stdin.readline())\n"
RIGHT = READ + "print(2 * number, flush=True)\n"
WRONG = READ + "print(number, flush=True)\n"
UNFLUSHED = READ + "print(2 * number)\nsys.stdin.readline()\n"
SPIN = "while True: pass\n"
# These follow problemtools' order of precedence, and none of them is a race there.
PRECEDENCE = {
    "right": (RIGHT + "input()", "AC"),
    "it leaves the last line unread": (RIGHT, "AC"),
    "it prints on after the end": (RIGHT + "time.sleep(0.1)\nprint('bye')", "AC"),
    "wrong": (WRONG, "WA"),
    "silent": ("", "WA"),
    "rejected, then endless": (WRONG + SPIN, "WA"),
    "rejected, then a crash": (WRONG + "input()", "WA"),
    "accepted, then endless": (RIGHT + SPIN, "TLE"),
    "endless": (SPIN, "TLE"),
    "no flush": (UNFLUSHED, "TLE"),
    "accepted, then a crash": (RIGHT + "input()\n1 / 0", "RE"),
    "a crash": (READ + "1 / 0", "RE"),
    "it closes its output, then crashes": (READ + "os.close(1)\ntime.sleep(0.1)\n1 / 0", "RE"),
}
