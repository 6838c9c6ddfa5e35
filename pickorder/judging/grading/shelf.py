"""Each case is made once, and waits on disk for the next program."""

import threading
from dataclasses import replace
from pathlib import Path

from pickorder.judging import parallel, scratch
from pickorder.judging.supply import Planned, Supply
from pickorder.problems.cases import Case


def shelved(supply: Supply, seed: int, folder: Path) -> list[Planned]:
    makers = threading.Semaphore(parallel.LOADERS)

    def shelve(at: int, planned: Planned) -> Planned:
        lock, files = threading.Lock(), [folder / f"{at}.in", folder / f"{at}.ans"]
        is_made = False

        def load() -> Case:
            nonlocal is_made
            with lock:
                if not is_made:
                    with makers:
                        case = planned.load()
                    with scratch.writing():
                        for file, content in zip(files, (case.input, case.expected)):
                            file.write_bytes(content)
                    is_made = True
            return Case(supply.problem, supply.contest, *(file.read_bytes() for file in files))

        return replace(planned, load=load)

    return [shelve(at, planned) for at, planned in enumerate(supply.built_in(seed))]
