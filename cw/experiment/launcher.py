"""Jobs that start at once.

Loading NumPy, SciPy and numba takes longer than most jobs of a grid do. So on one machine a launcher loads them once,
and forks a process for each job that a script hands over. Without it, as on a cluster, a script does its job itself.
"""

import atexit
import json
import os
import socket
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any, NoReturn

#: Names the launcher's socket, which is in a folder that only its user can enter.
_VARIABLE = "CW_LAUNCHER"
_LONGEST_ADDRESS = 107  # bytes, on Linux
_ONE_BLAS_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def start() -> None:
    """Start a launcher for this process's jobs. It ends with its standard input, so also if this process is killed."""
    import tempfile

    if sys.platform != "linux" or len(os.fsencode(tempfile.gettempdir())) + 32 > _LONGEST_ADDRESS:
        return  # elsewhere, forking is missing or unsafe
    address = f"{tempfile.mkdtemp(prefix='cw-jobs-')}/socket"
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen()  # from now on, scripts can queue
        command = [sys.executable, "-P", "-m", __name__, str(listener.fileno())]
        environment = os.environ | _ONE_BLAS_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)}
        process = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], env=environment)
    os.environ[_VARIABLE] = address
    atexit.register(process.communicate)  # closes its input and waits, so that `time` counts the jobs


def is_running() -> bool:
    return _VARIABLE in os.environ


def hand_over(job: dict[str, Any], threads: int) -> NoReturn:
    """Wait for the job, and end as it did."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(os.environ[_VARIABLE])
        connection.sendall(json.dumps([job, threads]).encode() + b"\n")
        answer = connection.makefile().readline()
    sys.exit(json.loads(answer) if answer else "error: the job was killed, perhaps for want of memory")


def _serve(listener: socket.socket) -> None:
    import gc
    import select

    _warm_up()
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        connection, _ = listener.accept()
        with connection, suppress(json.JSONDecodeError):  # from a script that was killed while it wrote
            job, threads = json.loads(connection.makefile().readline())
            with suppress(ImportError):  # the job itself will report it
                resolve_name(job["stage"])  # here, so that the next job of its kind finds it loaded
            gc.freeze()  # or each job would search, and so copy, all that is loaded
            if not os.fork():
                listener.close()
                _work(connection, job, threads)
        _collect_jobs(os.WNOHANG)
    _collect_jobs(0)


def _collect_jobs(options: int) -> None:
    with suppress(ChildProcessError):  # there are no more
        while os.waitpid(-1, options)[0]:
            pass


def _warm_up() -> None:
    """numba's first kernel takes half a second to load, and the later ones a hundredth."""
    from cw.whispers.clustering import chinese_whispers

    chinese_whispers([(0, 1)])


def _work(connection: socket.socket, job: dict[str, Any], threads: int) -> NoReturn:
    from cw.experiment.running import work

    def end_with_script() -> None:
        """Snakemake cancels a job by ending its script."""
        connection.recv(1)
        os._exit(1)

    threading.Thread(target=end_with_script, daemon=True).start()
    os.environ["OMP_NUM_THREADS"] = str(threads)
    status: object = 0
    try:
        work(**job)
    except SystemExit as ending:
        status = ending.code
    except BaseException:
        status = traceback.format_exc()
    with suppress(OSError):
        connection.sendall(json.dumps(status).encode() + b"\n")
    os._exit(0)


if __name__ == "__main__":
    import shutil
    from pathlib import Path

    listening = socket.socket(fileno=int(sys.argv[1]))
    try:
        with suppress(KeyboardInterrupt):
            _serve(listening)
    finally:
        shutil.rmtree(Path(listening.getsockname()).parent)
