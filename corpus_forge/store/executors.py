"""Running one function over many items: here, in local processes, or on a Dask cluster. Results keep their order."""

import gc
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from corpus_forge.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
Track = Callable[[Iterable[Any], str, int | None], Iterable[Any]]


def untracked(results: Iterable[Any], label: str, total: int | None) -> Iterable[Any]:
    return results


@dataclass(frozen=True)
class Executor:
    """`Executor()` works in this process. `track` wraps each run of results, to show progress."""

    submit: Callable[..., Any] | None = None
    jobs: int = 1
    track: Track = untracked

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], label: str, total: int | None = None
    ) -> Iterator[Result]:
        """Only a few items are taken ahead of the results, so memory does not grow. Without a label, no progress."""
        yield from (self.track if label else untracked)(self._results(function, items), label, total)

    def _results(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        if self.submit is None:
            yield from map(function, items)
            return
        running: deque[Any] = deque()
        for item in items:
            running.append(self.submit(function, item))
            if len(running) > 2 * self.jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def count_jobs(jobs: int | None) -> int:
    """One a core, unless a number is given."""
    if jobs is None:
        import loky

        return int(loky.cpu_count())
    if jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    return jobs


@contextmanager
def open_executor(
    jobs: int | None = None, scheduler: str | None = None, track: Track = untracked
) -> Iterator[Executor]:
    """`jobs` local processes (one a core by default), which start when first used, or the workers of a scheduler."""
    jobs = count_jobs(jobs)
    if scheduler is not None:
        with _cluster(scheduler, track) as executor:
            yield executor
    elif jobs == 1:
        yield Executor(track=track)
    else:
        # Unlike multiprocessing, loky neither forks polars' threads nor reruns a script that has no main guard.
        import loky

        pool = loky.ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(os.getpid(), gc.get_threshold()[0]))
        try:
            yield Executor(pool.submit, jobs, track)
        except BrokenExecutor as error:
            raise InputError("a worker process was killed, perhaps for want of memory; run again to resume") from error
        finally:
            pool.shutdown(kill_workers=True)


@contextmanager
def _cluster(scheduler: str, track: Track) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("--scheduler needs Dask: in the checkout, run pip install '.[cluster]'") from error
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}") from error
    with client:
        threads = sum(client.nthreads().values())
        yield Executor(lambda function, item: client.submit(function, item, pure=False), max(threads, 1), track)


def _start_worker(parent: int, gc_threshold: int) -> None:
    """A worker collects garbage as seldom as its parent, and exits with it."""
    gc.set_threshold(gc_threshold)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
