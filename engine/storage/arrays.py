"""Dataclasses of arrays and tables as one `.npz` file, which can hold nothing that runs."""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

_OUTLINE = "outline"
_DAMAGE = (OSError, EOFError, ValueError, LookupError, TypeError, zipfile.error, pa.ArrowException)


def pack(value: object) -> bytes:
    """An outline in JSON, which points to each array, and to each table as Parquet."""
    arrays: dict[str, Any] = {}

    def outline(part: object) -> object:
        if isinstance(part, np.ndarray | pd.DataFrame):
            name, is_table = str(len(arrays)), isinstance(part, pd.DataFrame)
            arrays[name] = _as_array(part.to_parquet()) if isinstance(part, pd.DataFrame) else part
            return {"table" if is_table else "array": name}
        if is_dataclass(part):
            return {type(part).__name__: [outline(getattr(part, f.name)) for f in fields(part)]}
        if isinstance(part, Mapping):
            return {"dict": [outline(item) for item in part.items()]}
        return [outline(item) for item in part] if isinstance(part, tuple) else part

    arrays[_OUTLINE] = _as_array(json.dumps(outline(value)).encode())
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    return file.getvalue()


def unpack(path: Path, kinds: Sequence[type]) -> object:
    """What was packed, made only of these `kinds`; None if the file is absent or damaged."""
    classes = {kind.__name__: kind for kind in kinds}

    def build(part: Any) -> Any:
        if not isinstance(part, dict):
            return tuple(map(build, part)) if isinstance(part, list) else part
        ((kind, content),) = part.items()
        if kind == "array":
            return arrays[content]
        if kind == "table":
            return pd.read_parquet(io.BytesIO(arrays[content].tobytes()))
        return dict(build(content)) if kind == "dict" else classes[kind](*build(content))

    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            return build(json.loads(arrays[_OUTLINE].tobytes()))
    except _DAMAGE:
        return None


def _as_array(content: bytes) -> object:
    return np.frombuffer(content, np.uint8)
