"""This module checks the rule sets and house rules that users ask a game for.

Each check returns the proper value, or raises a SetupError that lists what is allowed.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from cardtable.engine.errors import SetupError
from cardtable.engine.record import known_keys


def _letters(name: str | int) -> str:
    return re.sub(r"[\s_-]", "", str(name).lower())


def one_of(kind: str, name: str | int, allowed: Collection[str]) -> str:
    """Return the allowed name that is meant. Case, spaces, hyphens and underscores don't count."""
    for each in allowed:
        if _letters(each) == _letters(name):
            return each
    raise SetupError(f"unknown {kind} {name!r}; choose from {', '.join(allowed)}")


def named(kind: str, values: object, allowed: Collection[str]) -> dict[str, Any]:
    """Return a JSON object with its keys properly spelt. Every key must be an allowed one."""
    if not isinstance(values, Mapping):
        raise SetupError(f"expected an object with any of {', '.join(allowed)}, not {values!r}")
    return known_keys(values, allowed, lambda name: one_of(kind, name, allowed))


def number(what: str, value: object, allowed: range) -> int:
    """Return the value if it is a whole number in the range. True and 1.0 are refused."""
    if type(value) is not int or value not in allowed:
        span = f"from {allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
        raise SetupError(f"{what} must be {span}, not {value!r}")
    return value


def switch(what: str, value: object) -> bool:
    """Return the value if it is True or False, and refuse what only looks like them."""
    if not isinstance(value, bool):
        raise SetupError(f"{what} must be true or false, not {value!r}")
    return value
