"""The pages use nothing that is known to be missing from Safari 15.0, by MDN's compatibility data.

A style may use it inside `@supports`. `:focus-visible` is allowed, since without it Safari draws
its own ring.
"""

import re
from pathlib import Path

import pytest

import cardtable.web
from cardtable.paths import ASSETS

MISSING = {
    "css": [
        r":has\(|:popover-open|::backdrop|:modal|:user-(in)?valid|:nth-[a-z-]+\([^)]* of ",
        r"@(container|layer|property|scope|starting-style)|@media[^{]*[<>]",
        r"\d([dsl]v[hwib]|cq[whib]|cqm|r?lh)|(color-mix|oklch|oklab|light-dark|round)\(",
        r"[ {](container(-type)?|contain|appearance|accent-color|text-wrap|overscroll-behavior):",
        r"overflow(-[xy])?: clip|overflow-wrap: anywhere|subgrid|: safe ",
        r"(align|justify|place)-(content|self): (start|end)",
        r"\{[^{}]*;[^{}]*\{|&",  # a nested rule
    ],
    "js": [
        r"AbortSignal\.|\.submitter|requestSubmit|[pP]opover|showModal|\.inert|structuredClone",
        r"\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|hasOwn|groupBy)\(",
        r"randomUUID|withResolvers|checkVisibility|startViewTransition|:has\(|\(\?<[=!]",
    ],
    "html": [r"<(dialog|search)\b|<[^>{]* (popover|inert)[ >=]|popovertarget|commandfor"],
}


@pytest.mark.parametrize("kind", MISSING)
def test_no_file_uses_what_safari_15_lacks(kind):
    folders = ASSETS / "web", Path(cardtable.web.__file__).parent
    paths = [path for folder in folders for path in folder.rglob(f"*.{kind}")]
    assert paths
    for path in paths:
        text = re.sub(r"(?m)^@supports .*", "", path.read_text("utf-8"))
        found = [each[0] for pattern in MISSING[kind] for each in re.finditer(pattern, text)]
        assert not found, path.name
