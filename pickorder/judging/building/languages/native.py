"""Languages that compile to machine code share this sampler, and a stack size for the Mac."""

import re
import sys
from collections.abc import Sequence

from pickorder.judging.building.languages.language import Call, Sampler, SlowIo

# A Mac's limit on the stack ends at 64 MB, but a program may be linked with more: 512 MB at most.
MAC_STACK = "-Wl,-stack_size,0x20000000"
# Glibc writes a frame with an offset if the program can be loaded anywhere, or else without one.
OWN_FRAME = re.compile(
    r"^.*/program\.exe(?:\(\+(0x\w+)\)\s?\[\w+\]|(?:\(\))?\s?\[(0x\w+)\])$", re.M
)
LOOK_UP = "addr2line --addresses --functions --inlines --exe {out}/program.exe"


def with_places(stacks: list[str], call: Call) -> list[str]:
    """Return the stacks with the program's addresses replaced by functions and source lines.

    An address gives several places if its function was inlined, the innermost first.
    """
    frames = {frame[1] or frame[2] for stack in stacks for frame in OWN_FRAME.finditer(stack)}
    if not frames:
        return stacks
    _, *parts = re.split(r"^(0x\w+)\n", call(LOOK_UP, sorted(frames)), flags=re.MULTILINE)
    places = {int(address, 16): text for address, text in zip(parts[::2], parts[1::2])}

    def places_of(frame: re.Match[str]) -> str:
        return places.get(int(frame[1] or frame[2], 16), "")

    return [OWN_FRAME.sub(places_of, stack) for stack in stacks]


def sampler(compiler: str, slow_io: Sequence[SlowIo]) -> Sampler | None:
    if sys.platform != "linux":
        return None
    return Sampler(
        stack=r"^Stack of addresses:\n(?:.*\[0x\w+\]\n)+",
        # A path in LD_PRELOAD cannot contain a space, so the folder goes in LD_LIBRARY_PATH.
        variables={"LD_PRELOAD": "sampler.so {usual}", "LD_LIBRARY_PATH": "{folder}:{usual}"},
        files={"sampler.c": "native_sampler.c"},
        build=f"{compiler} -x c -O1 -shared -fPIC -o sampler.so sampler.c",
        with_places=with_places,
        slow_io=slow_io,
    )
