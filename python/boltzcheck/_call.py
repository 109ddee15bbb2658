"""Calling the library so that Ctrl-C works."""
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from . import _core

Value = TypeVar("Value")


class Error(Exception):
    """Why a call gave no answer: a mistake in its input, input with a second reading, or a size limit."""

    __module__ = "boltzcheck"


def interruptibly(call: Callable[[_core.Stop], Value]) -> Value:
    """Python sees a signal only while it waits, so the work goes to another thread.

    An interrupted call returns at once. Its thread ends after the step that it is at, and Python waits for
    that before it exits.
    """
    stop = _core.Stop()
    outcome: Future[Value] = Future()

    def work() -> None:
        try:
            outcome.set_result(call(stop))
        except Exception as error:
            outcome.set_exception(error)

    try:
        threading.Thread(target=work, name="boltzcheck", daemon=False).start()
        return outcome.result()
    finally:
        stop.set()
