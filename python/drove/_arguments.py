"""Python's arguments in the command line's words, so that both mean the same."""

import json
import operator
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np

from ._errors import Error, InputError
from ._tables import TableLike, table_of, write_csv

FilePath = str | os.PathLike[str]
Source = FilePath | Mapping[str, Any]  # a model's name, a scenario file, a user model, or a scenario as a dict
Parameters = Mapping[str, Any]


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder for passing files to the C code. Its name is taken out of errors, since it is gone by then."""
    with tempfile.TemporaryDirectory(prefix="drove-") as folder:
        try:
            yield Path(folder)
        except Error as error:
            error.args = (str(error).replace(f"{folder}/", ""),)
            raise


def whole(name: str, value: SupportsIndex | float, most: int) -> int:
    """Checks a count, which ctypes would wrap around. Floats such as 1e6 are fine."""
    number = value if isinstance(value, float) else operator.index(value)
    if not (0 <= number <= most and number == int(number)):
        raise InputError(f"{name} must be a whole number from 0 to {most}, not {value}")
    return int(number)


def text_of(value: object) -> str:
    """A number with all its digits, a word, or a list with commas between."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(text_of, value))
    return str(int(value) if isinstance(value, bool) else value)


def dotted(parameters: Parameters, prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in parameters.items():
        flat |= dotted(value, f"{prefix}{key}.") if isinstance(value, Mapping) else {f"{prefix}{key}": value}
    return flat


def assignments(*layers: Parameters | None) -> list[str]:
    """KEY=VALUE for each parameter. Later layers override earlier ones."""
    merged = {key: value for layer in layers for key, value in dotted(layer or {}).items()}
    return [f"{key}={text_of(value)}" for key, value in merged.items()]


def flags(**options: object) -> list[str]:
    return [f"--{name}={text_of(value)}" for name, value in options.items() if value is not None]


def init_file(init: FilePath | TableLike | None, folder: Path) -> str | None:
    if init is None or isinstance(init, str | os.PathLike):
        return None if init is None else os.fspath(init)
    write_csv(table_of(init), folder / "init.csv")
    return str(folder / "init.csv")


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"a scenario cannot hold {value!r}")


def scenario_json(scenario: Mapping[str, Any]) -> str:
    return json.dumps(scenario, default=_plain, ensure_ascii=False)
