"""What the benchmarks share."""
import json
import os
import time


def measured(sibyl, *arguments):
    """A command's JSON, with its seconds as `wall` and `processor`, and its peak `megabytes`."""
    started = time.perf_counter()
    with sibyl.spawn(*arguments, "--json") as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode == 0, process.stderr.read()
    return {**json.loads(printed), "wall": time.perf_counter() - started,
            "processor": usage.ru_utime + usage.ru_stime, "megabytes": usage.ru_maxrss / 1024}


def peak_megabytes(process):
    with open(f"/proc/{process.pid}/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def print_table(heading, rows):
    """As Markdown, a row at a time, so that it can go into the docs as it is."""
    print(f"\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
