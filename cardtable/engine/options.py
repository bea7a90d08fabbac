"""Checks for rule sets and house rules, whose errors list what is allowed."""

from collections.abc import Collection, Mapping
from typing import Any

from cardtable.engine.errors import SetupError
from cardtable.engine.record import tidy


def one_of(kind: str, name: str | int, allowed: Collection[str]) -> str:
    if (tidied := tidy(str(name))) not in allowed:
        raise SetupError(f"unknown {kind} {name!r}; choose from {', '.join(allowed)}")
    return tidied


def named(kind: str, values: object, allowed: Collection[str]) -> dict[str, Any]:
    if not isinstance(values, Mapping):
        raise SetupError(f"expected an object with any of {', '.join(allowed)}, not {values!r}")
    return {one_of(kind, name, allowed): value for name, value in values.items()}


def number(what: str, value: object, allowed: range) -> int:
    if type(value) is not int or value not in allowed:
        span = f"from {allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
        raise SetupError(f"{what} must be {span}, not {value!r}")
    return value


def switch(what: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise SetupError(f"{what} must be true or false, not {value!r}")
    return value
