"""OpenNMT-py as a child process."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from corpus_forge.errors import InputError

# OpenNMT-py's own pins would hold torch and numpy back by years, so the extra brings what it really imports.
HOW_TO_INSTALL = "python -m pip install '.[nmt]' && python -m pip install --no-deps OpenNMT-py==3.5.1"
_NEEDED = ("onmt", "torch", "pyonmttok", "configargparse", "ahocorasick", "six", "sentencepiece", "matplotlib")
# Training frees and takes the same large blocks at every step; glibc would hand each back to the system.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(2**30), "MALLOC_MMAP_THRESHOLD_": str(2**30)}


def require_installed() -> None:
    if missing := [name for name in _NEEDED if find_spec(name) is None]:
        raise InputError(
            f"nmt needs {missing[0]}, which is missing. In corpus-forge's source folder, run: {HOW_TO_INSTALL}"
        )


def output_of(command: str, arguments: Sequence[object], folder: Path, jobs: int | None) -> Iterator[str]:
    """The lines that a command prints, as they come. It ends when we do, however we end."""
    threads = jobs or max(1, (os.cpu_count() or 1) // 2)
    environment = {**os.environ, **_KEEP_MEMORY, "OMP_NUM_THREADS": str(threads), "CORPUS_FORGE_DIE_WITH_PARENT": "1"}
    environment.pop("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", None)
    line = cause = ""
    with subprocess.Popen(
        [sys.executable, "-P", "-u", "-Xutf8", "-m", "corpus_forge.nmt.launcher", command, *map(str, arguments)],
        cwd=folder,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or ():
                cause = line if "Error" in line.partition(" ")[0] else cause
                yield line.rstrip()
            status = process.wait()
        finally:
            process.kill()
    if status:
        cause = f"killed by signal {-status}" if status < 0 else (cause or line).strip()[:300]
        raise InputError(f"{folder}: OpenNMT's {command} failed: {cause}")


def run(command: str, arguments: Sequence[object], folder: Path, jobs: int | None) -> list[str]:
    return list(output_of(command, arguments, folder, jobs))


@cache
def has_gpu() -> bool:
    return not version("torch").endswith("+cpu") and "gpu" in run("device", [], Path.cwd(), 1)
