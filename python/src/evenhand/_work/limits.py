"""The keywords that all work takes."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Annotated, Any, NamedTuple, TypedDict

from evenhand import _native
from evenhand._errors import BadInputError
from evenhand._keywords import Keyword, flag, positive, whole_from, wrong_type
from evenhand._work.progress import Progress

Listener = Callable[[Progress], object]

USUAL_TASKS = 64


def size(name: str, value: object) -> int | None:
    if not isinstance(value, str):
        return positive(name, value)
    try:
        return _native.memory_limit(value)
    except ValueError as error:
        raise BadInputError(f"`{name}` cannot be {value!r}", str(error)) from None


def listener(name: str, value: Any) -> bool | Listener:
    return value if callable(value) else flag(name, value)


def executor(name: str, value: Any) -> Any:
    if hasattr(value, "get_executor"):
        raise wrong_type(name, "an executor, such as `client.get_executor()`", value)
    if not hasattr(value, "submit") or isinstance(value, type):
        raise wrong_type(name, "a `concurrent.futures.Executor`", value)
    return value


class WorkOptions(TypedDict, total=False):
    threads: Annotated[
        int | None,
        Keyword(positive, "The most threads to use; one for each core by default."),
    ]
    progress: Annotated[
        bool | Listener,
        Keyword(listener, "Whether long work shows how it goes, or a function to be told.", True),
    ]


class GameOptions(WorkOptions, total=False):
    max_memory: Annotated[
        int | str | None,
        Keyword(size, 'In bytes, or such as "2GB". By default half of what the system allows.'),
    ]


class ExecutorOptions(TypedDict, total=False):
    executor: Annotated[
        Executor | None,
        Keyword(executor, "Does the work. Each task then has `max_memory`, and `threads` or one."),
    ]
    tasks: Annotated[
        int | None,
        Keyword(whole_from(1, 20), "About how many tasks to cut simulations into; 64 by default."),
    ]


class Limits(NamedTuple):
    """The checked keywords that say how work is done, and not what its result is."""

    threads: int | None = None
    max_memory: int | None = None
    progress: bool | Listener = False
    executor: Executor | None = None
    tasks: int | None = None

    @property
    def is_watched(self) -> bool:
        return self.progress is not False

    @classmethod
    def taken_from(cls, keywords: dict[str, Any]) -> "Limits":
        executor, tasks = keywords.pop("executor", None), keywords.pop("tasks", USUAL_TASKS)
        return cls(
            keywords.pop("threads", None),
            keywords.pop("max_memory", _native.memory_limit(None)),
            keywords.pop("progress", True),
            executor,
            None if executor is None else tasks,
        )
