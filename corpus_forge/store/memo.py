"""A function's results in a dict of bounded size. A hit costs half of `lru_cache`'s, which counts at one a token."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """`memo[key]` is `function(key)`. It holds up to twice `size` results, and forgets those not asked for lately."""

    __slots__ = ("_function", "_older", "_size")

    def __init__(self, function: Callable[[Key], Value], size: int) -> None:
        self._function, self._size = function, size
        self._older: dict[Key, Value] = {}

    def __missing__(self, key: Key) -> Value:
        value = self._older.pop(key) if key in self._older else self._function(key)
        self.put(key, value)
        return value

    def put(self, key: Key, value: Value) -> None:
        if len(self) >= self._size:
            self._older = self.copy()
            self.clear()
        self[key] = value

    def holds(self, key: Key) -> bool:
        return key in self or key in self._older
