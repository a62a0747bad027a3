"""Work on several threads with results that do not depend on how many there are."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

import scipy.linalg  # noqa: F401  (SciPy has a BLAS of its own, and only a loaded one can be limited)
from threadpoolctl import threadpool_limits

Item = TypeVar("Item")
Result = TypeVar("Result")

_worker = threading.local()
_blas_lock = threading.RLock()
_blas_limit = ExitStack()
_blas_users = 0


def thread_count() -> int:
    """OMP_NUM_THREADS, which Snakemake sets from a rule's `threads`, or else the cores we may use."""
    setting = os.environ.get("OMP_NUM_THREADS", "")
    if setting.isdigit() and int(setting) > 0:
        return int(setting)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def serial_blas() -> Iterator[None]:
    """BLAS rounds differently on one thread and on two, which is enough to change a clustering.

    The limit holds for the whole process, so the first user sets it and the last one lifts it.
    """
    global _blas_users
    with _blas_lock:
        if not _blas_users:
            _blas_limit.enter_context(threadpool_limits(1, user_api="blas"))
        _blas_users += 1
    try:
        yield
    finally:
        with _blas_lock:
            _blas_users -= 1
            if not _blas_users:
                _blas_limit.close()


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Yield `work(item)` in order. Only a few items are in flight, which bounds memory."""
    threads = thread_count()
    pending: deque[Future[Result]] = deque()
    abandoned = threading.Event()
    with serial_blas(), ThreadPoolExecutor(threads, "cw", setattr, (_worker, "abandoned", abandoned)) as pool:
        try:
            for item in items:
                pending.append(pool.submit(work, item))
                if len(pending) > threads:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            abandoned.set()


def for_each(work: Callable[[Item], None], items: Iterable[Item]) -> None:
    deque(in_parallel(work, items), maxlen=0)


def stop_if_abandoned() -> None:
    """Long work calls this now and then, so that Ctrl-C need not wait for its end."""
    if hasattr(_worker, "abandoned") and _worker.abandoned.is_set():
        raise CancelledError


def spans(total: int, size: int) -> list[slice]:
    """Cut range(total) into blocks of a fixed size."""
    return [slice(start, min(start + size, total)) for start in range(0, total, size)]
