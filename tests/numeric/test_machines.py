from threadpoolctl import threadpool_info, threadpool_limits

from cw.numeric.compiled import kernel
from cw.numeric.parallel import serial_blas


def blas_threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


def test_overlapping_calls_give_blas_its_threads_back():
    first, second = serial_blas(), serial_blas()
    with threadpool_limits(2, user_api="blas"):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert blas_threads() == {1}
        second.__exit__(None, None, None)
        assert blas_threads() == {2}


def test_kernels_run_without_a_writable_cache(monkeypatch):
    def read_only(_):
        raise PermissionError

    monkeypatch.setattr("numba.core.caching._CacheLocator.ensure_cache_path", read_only)
    assert kernel(lambda number: number + 1)(1) == 2
