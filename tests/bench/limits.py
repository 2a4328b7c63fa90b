"""Tries every limit at its value and just past it, with the cases too heavy for the tests.

That takes over ten minutes, and 16 GiB of disk. Arguments choose the trials whose names hold them.
The status is 1 if any has a wrong outcome.
"""
import resource
import sys
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor

from support.measure import print_table
from trials import TRIALS
from trials.rig import Rig, Unfit


def measure(number):
    with tempfile.TemporaryDirectory() as folder:
        rig = Rig(TRIALS[number], folder)
        try:
            rig.run()
        except Unfit as reason:
            return [f"not tried: {reason}", "", "", ""]
        except Exception:
            traceback.print_exc()
            return ["WRONG", "", "", ""]
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return ["right", f"{used.ru_utime + used.ru_stime:.2f}", f"{rig.refusal_seconds:.2f}",
            used.ru_maxrss >> 10]


def rows(pieces, outcomes):
    for number, trial in enumerate(TRIALS):
        if not pieces or any(piece in str(trial) for piece in pieces):
            with ProcessPoolExecutor(1) as fresh:  # so that the peak is this trial's alone
                row = fresh.submit(measure, number).result()
            outcomes.append(row[0])
            yield [trial, f"{trial.value:,}", *row]


if __name__ == "__main__":
    outcomes = []
    print_table(["limit", "value", "outcome", "processor s", "of them, past it", "peak MB"],
                rows(sys.argv[1:], outcomes))
    sys.exit("WRONG" in outcomes or not outcomes)
