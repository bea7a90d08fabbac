"""A program written against a release keeps working: we may add, but never change or remove."""

import gzip
import json

import pytest

from tests.release.offers import offers
from tests.storage.test_formats import FIXTURES


def broken(then, now, path=()):
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from broken(value, now.get(key, "gone"), (*path, key))
    elif then != now:
        yield path, then, now


@pytest.mark.parametrize("release", ["58947ca"])
def test_all_that_a_release_offered_still_holds(release):
    then = json.loads(gzip.decompress((FIXTURES / f"offers-{release}.json.gz").read_bytes()))
    assert list(broken(then, json.loads(json.dumps(offers())))) == []
