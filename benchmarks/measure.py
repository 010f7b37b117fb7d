"""The time and memory of a new process, with all that it starts."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

CORPUS_FORGE = [sys.executable, "-m", "corpus_forge"]


class Run(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float
    output: str


def measured(*command, folder=None):
    """Stops the benchmark if the command fails. Shared pages count once for each process."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
        before, start, peak = os.times(), time.perf_counter(), 0
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=messages)
        while process.poll() is None:
            peak = max(peak, resident(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(min(0.02 + (time.perf_counter() - start) / 30, 0.3))  # Looking takes time too.
        seconds, after = time.perf_counter() - start, os.times()
        output.seek(0)
        messages.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(map(str, command))} exited with {process.returncode}:\n{messages.read().decode()}")
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        return Run(seconds, cpu, peak / 1e6, output.read().decode())


def resident(pid):
    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for each in [process, *process.children(recursive=True)]:
            total += each.memory_info().rss
    return total
