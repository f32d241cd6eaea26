"""Killable worker processes: a crash, a hang or runaway memory costs one paper."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from itertools import islice
from typing import Self, TypeVar

import psutil
from pebble import CONSTS, ProcessExpired, ProcessPool

from psg import limits
from psg.errors import InputError, LimitError, PsgError, explain

Item = TypeVar("Item")
Result = TypeVar("Result")

WATCH_SECONDS = 0.2
QUEUED_PER_WORKER = 2
YOUNG_OBJECTS = 200_000  # a paper makes many small objects and few cycles
# Each worker has one core, and idle BLAS threads would spin on the others.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
CONSTS.sleep_unit = 0.01  # pebble's tenth of a second, at start and at stop, would be a fifth of one paper's wait


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    os.environ.update(ONE_THREAD)
    gc.set_threshold(YOUNG_OBJECTS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()


def _attempt(work: Callable[[Item], Result], item: Item) -> Result | PsgError:
    try:
        return work(item)
    except PsgError as error:
        return error
    except Exception as error:
        return InputError(explain(error))
    finally:
        gc.collect(1)  # what cycles there are hold page images


def _kill_greedy(others: set[int | None]) -> Iterator[int | None]:
    for child in multiprocessing.active_children():
        with suppress(psutil.Error):
            if child.pid not in others and psutil.Process(child.pid).memory_info().rss > limits.WORKER_MEGABYTES * 1e6:
                child.kill()
                yield child.pid


def _outcome(future: Future[Result | PsgError], seconds: float, greedy: set[int | None]) -> Result | PsgError:
    try:
        return future.result()
    except TimeoutError:
        return LimitError(f"took longer than the limit of {seconds:g} seconds; --timeout raises it")
    except ProcessExpired as death:
        if death.pid in greedy:
            return LimitError(f"needed more memory than the limit of {limits.WORKER_MEGABYTES} MB")
        return InputError(f"the worker that was reading it died (exit code {death.exitcode})")


class Workers:
    """Processes start with the first work, and stay for the next."""

    def __init__(self, jobs: int | None = None) -> None:
        self.jobs = jobs or cores()
        self.others = {child.pid for child in multiprocessing.active_children()}
        self.pool: ProcessPool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.pool:
            self.pool.stop()
            self.pool.join()

    def each(
        self, work: Callable[[Item], Result], items: Sequence[Item], seconds: float = limits.SECONDS
    ) -> Iterator[tuple[Item, Result | PsgError]]:
        """Yield each item with its result or its failure, as they finish."""
        if not items:
            return
        # ONNX Runtime does not survive a fork.
        self.pool = self.pool or ProcessPool(
            min(self.jobs, len(items)), initializer=_start_worker, context=multiprocessing.get_context("spawn")
        )
        waiting = iter(items)
        greedy: set[int | None] = set()
        running: dict[Future[Result | PsgError], Item] = {}
        while True:
            for item in islice(waiting, QUEUED_PER_WORKER * self.jobs - len(running)):
                running[self.pool.schedule(_attempt, [work, item], timeout=seconds)] = item
            if not running:
                return
            done, _ = wait(running, WATCH_SECONDS, FIRST_COMPLETED)
            greedy.update(_kill_greedy(self.others))
            for future in done:
                yield running.pop(future), _outcome(future, seconds, greedy)


def run_each(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None = None, seconds: float = limits.SECONDS
) -> Iterator[tuple[Item, Result | PsgError]]:
    with Workers(jobs) as workers:
        yield from workers.each(work, items, seconds)
