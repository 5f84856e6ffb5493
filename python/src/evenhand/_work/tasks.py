"""The tasks of one piece of work, on the caller's side of an executor and on the workers'.

What they are, and in which order their results count, is decided in Rust. When and where they run,
and what happens if a worker dies, is the executor's business.
"""

import os
import sys
from collections.abc import Callable
from concurrent import futures

from evenhand import _native
from evenhand._errors import Error
from evenhand._work.limits import Limits

# How often waiting is broken off, to see an interrupt and to show progress.
TICK_SECONDS = 0.1

# The tokens of tasks that were cancelled while they ran, for those that run in this process.
abandoned: set[str] = set()


class Tasks:
    def __init__(self, limits: Limits, rules: _native.Rules) -> None:
        assert limits.executor is not None
        self._executor = limits.executor
        self._setup = (_native.VERSION, rules.name, rules.text, limits.threads or 1)
        # Dask takes two calls with equal arguments for one task, which one caller could cancel.
        self._prefix = os.urandom(16).hex()
        self._waiting: dict[int, futures.Future[bytes]] = {}

    def submit(self, number: int, task: bytes) -> None:
        self._waiting[number] = self._executor.submit(
            perform, self._token(number), task, *self._setup
        )

    def result(self, number: int, meanwhile: Callable[[], None]) -> bytes:
        future = self._waiting[number]
        # A future that another has cancelled is done at once, but `wait` need never say so.
        while not future.done():
            futures.wait([future], TICK_SECONDS)
            meanwhile()
        del self._waiting[number]
        if future.cancelled():
            raise futures.CancelledError("the executor cancelled a task; was it shut down?")
        return future.result()

    def cancel(self, number: int) -> None:
        future, token = self._waiting.pop(number), self._token(number)
        if not future.cancel():
            abandoned.add(token)
            future.add_done_callback(lambda _: abandoned.discard(token))

    def cancel_all(self) -> None:
        # The latest first, or a worker that is set free would begin on one that is about to go.
        for number in reversed(list(self._waiting)):
            self.cancel(number)

    def _token(self, number: int) -> str:
        return f"{self._prefix}-{number}"


def perform(token: str, task: bytes, version: str, name: str, rules: str, threads: int) -> bytes:
    """Runs on a worker. It gives nothing once nobody wants the result."""
    if version != _native.VERSION:
        message = f"a worker has evenhand {_native.VERSION}, and the caller has {version}"
        raise Error(message, "install the same version on every machine")
    work = _native.perform(_native.Rules(name, rules.encode()), task, Limits(threads))
    try:
        while token not in abandoned and not is_cancelled_by_dask():
            kind, result = work.wait(TICK_SECONDS)
            if kind == "end":
                return bytes(result)
        return b""
    finally:
        work.close()


def is_cancelled_by_dask() -> bool:
    """Dask cannot stop a task that has begun, and only marks it."""
    try:
        worker = sys.modules["distributed"].get_worker()
        return bool(worker.state.tasks[worker.get_current_task()].state == "cancelled")
    except (AttributeError, KeyError, ValueError):
        return False
