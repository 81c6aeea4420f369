"""The game's clock, randomness and threads, and the seam by which tests and tools replace them.

Any function marked `injectable`, here or elsewhere, can be replaced for a while with `injected`.
"""

import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, datetime
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

Replacements = Mapping[Callable[..., Any], Callable[..., Any]]
"""For each injectable function, what to call in its place."""

_implementations: dict[Callable[..., Any], Callable[..., Any]] = {}


def injectable(default: Callable[P, T]) -> Callable[P, T]:
    """Marks a function or method as one that `injected` may replace."""

    @wraps(default)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        result: T = _implementations[call](*args, **kwargs)
        return result

    _implementations[call] = default
    return call


@contextmanager
def injected(replacements: Replacements) -> Iterator[None]:
    """Replaces functions within a block. Raises KeyError for one that is not injectable."""
    previous = {function: _implementations[function] for function in replacements}
    _implementations.update(replacements)
    try:
        yield
    finally:
        _implementations.update(previous)


monotonic = injectable(time.perf_counter)
now = injectable(datetime.now)
today = injectable(date.today)
sleep = injectable(time.sleep)
randbelow = injectable(secrets.randbelow)
token_hex = injectable(secrets.token_hex)


@injectable
def background_thread(name: str) -> Executor:
    """Returns an executor that runs its jobs in order, on one thread."""
    return ThreadPoolExecutor(1, name)
