"""Calling the library so that Ctrl-C works, and the host's floating-point modes do not matter."""
import functools
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from numbers import Integral
from typing import ParamSpec, TypeVar

from . import _core

Parameters = ParamSpec("Parameters")
Value = TypeVar("Value")


class Error(Exception):
    """Why a call gave no answer: a mistake in its input, input with a second reading, or a size limit."""

    __module__ = "boltzcheck"


def standard_floats(function: Callable[Parameters, Value]) -> Callable[Parameters, Value]:
    """For whatever converts, compares or prints a float.

    A host such as PyTorch may have told the processor to take subnormal numbers for 0, or to round in another
    direction. Python and NumPy would obey.
    """
    @functools.wraps(function)
    def guarded(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Value:
        return _core.with_standard_floats(lambda: function(*arguments, **keywords))

    return guarded


def thread_limit(jobs: int | None) -> int:
    """For the library, where 0 stands for all cores. In scikit-learn that is -1."""
    if jobs is None or jobs == -1:
        return 0
    if isinstance(jobs, Integral) and jobs > 0:
        return min(int(jobs), sys.maxsize)
    raise Error(f"jobs is a positive number of threads, or None for all cores, not {jobs!r}")


def interruptibly(call: Callable[[_core.Stop], Value]) -> Value:
    """Python sees a signal only while it waits, so the work goes to another thread.

    On Ctrl-C that thread is told to stop, which takes it some milliseconds. Should it be deep in another
    library, it is left to end by itself.
    """
    stop = _core.Stop()
    outcome: Future[Value] = Future()

    def work() -> None:
        try:
            outcome.set_result(call(stop))
        except Exception as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=work, name="boltzcheck", daemon=False)
    try:
        thread.start()
        # The system may hand the signal to any thread, and that would not end a wait without a time-out.
        while not outcome.done():
            wait([outcome], timeout=0.05)
        return outcome.result()
    finally:
        stop.set()
        if thread.is_alive():
            thread.join(timeout=1)
