"""Where great_expectations runs. Its import takes seconds, which a second process can spend beside other work."""

import atexit
import gc
import os
import pickle
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from subprocess import PIPE, Popen
from typing import TYPE_CHECKING, Any

from corpus_forge.errors import InputError
from corpus_forge.store.executors import count_jobs

if TYPE_CHECKING:
    import polars as pl

    from corpus_forge.validate.suites import Rule

_SLOW_MODULE = "corpus_forge.validate.expectations"

_idle: list[Popen[bytes]] = []
_turn = threading.Lock()


def warm_up(jobs: int | None = None) -> None:
    """Starts the second process, if there is a core for it and it would save time. It ends with this one."""
    with _turn:
        if not _idle and _SLOW_MODULE not in sys.modules and count_jobs(jobs) > 1:
            # It imports from where this process does, and is out of reach of the terminal's Ctrl-C.
            start = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
            process = Popen([sys.executable, "-c", start, *sys.path], stdin=PIPE, stdout=PIPE, start_new_session=True)
            atexit.register(_stop, process)
            _idle.append(process)


def evaluate(rules: Sequence["Rule"], rows: "pl.DataFrame", examples: int) -> list[dict[str, Any]]:
    """`expectations.evaluate`, in the second process if there is one."""
    with _turn:
        if not _idle:
            from corpus_forge.validate import expectations

            return expectations.evaluate(rules, rows, examples)
        process = _idle.pop()  # After an interruption it is not used again, as a late answer may wait in its pipe.
        assert process.stdin and process.stdout
        try:
            pickle.dump((rules, rows, examples), process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (EOFError, BrokenPipeError) as error:
            raise InputError("the validating process stopped, perhaps for want of memory; run again") from error
        _idle.append(process)
    if isinstance(answer, InputError):
        raise answer
    return list(answer)


def serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    gc.disable()  # The import makes many objects and no garbage.
    expectations = import_module(_SLOW_MODULE)
    gc.freeze()
    gc.enable()
    with suppress(EOFError, BrokenPipeError):
        while True:
            try:
                answer = expectations.evaluate(*pickle.load(sys.stdin.buffer))
            except InputError as error:
                answer = error
            pickle.dump(answer, answers)
            answers.flush()
    os._exit(0)


def _stop(process: Popen[bytes]) -> None:
    process.kill()
    process.communicate()
