"""What the tests of reading files share."""

import io

from cardtable.storage.record_files import read_records


def read(data):
    stream = io.BufferedReader(io.BytesIO(data.encode() if isinstance(data, str) else data))
    return [entry for entries in read_records(stream) for entry in entries]


def respelt(value):
    if isinstance(value, dict):
        return {f" {key.upper()} ": respelt(each) for key, each in value.items()}
    return [respelt(each) for each in value] if isinstance(value, list) else value
