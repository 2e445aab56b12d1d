"""What a program can reach from the public names, as plain data.

`python -m tests.released.surface` prints it, to be kept as `surface.json` at each release.
A type that is only ever returned has no public name, so it is known by the way to it:
`engine.dominion.advise()` is what `advise` returns, and `[]` stands for the items of a collection.
"""

import dataclasses
import enum
import importlib
import inspect
import json
import typing
from collections import deque
from functools import cached_property

import numpy as np
import pandas as pd

PACKAGES = ("", ".board", ".dominion", ".liars_poker", ".matches", ".predictor", ".replays")
# Names that modules import for their annotations alone.
CHECKED_ONLY = {"pd": pd, "np": np}


def public_names():
    for package in (importlib.import_module(f"engine{name}") for name in PACKAGES):
        for name in package.__all__:
            yield f"{package.__name__}.{name}", getattr(package, name)
    paths = importlib.import_module("engine.paths")
    yield from ((f"engine.paths.{name}", getattr(paths, name)) for name in ("ROOT", "DATA"))


def arguments(function):
    """Each argument as it would be written in a signature, without its annotation."""
    written = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.name not in ("self", "cls"):
            star = {parameter.KEYWORD_ONLY: "*, ", parameter.VAR_POSITIONAL: "*"}
            default = parameter.default
            is_literal = isinstance(default, int | float | str | tuple | None)
            value = "" if default is parameter.empty else f"={default!r}" if is_literal else "=..."
            written.append(f"{star.get(parameter.kind, '')}{parameter.name}{value}")
    return written


def hints(owner):
    return typing.get_type_hints(owner, localns=CHECKED_ONLY)


def engine_types(hint, suffix=""):
    """The engine's classes that an annotation mentions, each with the way to it."""
    if isinstance(hint, type) and hint.__module__.startswith("engine"):
        yield suffix, hint
    is_union = typing.get_origin(hint) in (typing.Union, type(int | str))
    for part in typing.get_args(hint):
        yield from engine_types(part, suffix if is_union else suffix + "[]")


def members(kind):
    """Each public attribute of a class: its arguments if it is a method, and what it gives."""
    found = {name: (None, hint) for name, hint in hints(kind).items()}
    for base in reversed(kind.__mro__):
        if not base.__module__.startswith("engine"):
            continue
        for name, member in vars(base).items():
            if isinstance(member, property | cached_property):
                getter = getattr(member, "fget", None) or member.func
                found[name] = None, hints(getter).get("return")
            elif inspect.isroutine(method := getattr(kind, name, None)):
                if not name.startswith("_"):
                    found[name] = arguments(method), hints(method).get("return")
            else:
                found.setdefault(name, (None, None))
        if inspect.isfunction(start := vars(base).get("__init__")):
            assigned = {*start.__code__.co_names} & {*inspect.signature(start).parameters}
            found |= dict.fromkeys(assigned - found.keys(), (None, None))
    return {name: found[name] for name in sorted(found) if not name.startswith("_")}


def follow(way):
    """The function or class at the end of a way that `describe` gave."""
    for name, value in public_names():
        if way == name or way.startswith((f"{name}.", f"{name}(")):
            return next(_reach(value, way.removeprefix(name)), None)
    raise LookupError(f"{way} is gone")


def _steps(value):
    """Each class that is one step on from a function or class."""
    if isinstance(value, type):
        for name, (takes, gives) in members(value).items():
            yield from engine_types(gives, f".{name}" if takes is None else f".{name}()")
    elif callable(value):
        yield from engine_types(hints(value).get("return"), "()")


def _reach(value, rest):
    if not rest:
        yield value
    for step, kind in _steps(value) if rest else ():
        if rest.startswith(step) and rest.removeprefix(step)[:1] in ("", "."):
            yield from _reach(kind, rest.removeprefix(step))


def outline(value, named):
    """A function's arguments, or a class's attributes. A class with a name can also be called."""
    if not isinstance(value, type):
        return {"": arguments(value)} if callable(value) else {}
    found = {name: takes for name, (takes, _) in members(value).items()}
    if issubclass(value, enum.Enum):
        return found | {f"{member.name}={member.value!r}": None for member in value}
    if named and (dataclasses.is_dataclass(value) or "__init__" in vars(value)):
        found[""] = arguments(value)
    return found


def describe():
    waiting = deque(public_names())
    named = dict(waiting)
    surface, seen = {}, set()
    while waiting:
        way, value = waiting.popleft()
        if way in named or value not in seen:
            seen.add(value)
            surface[way] = outline(value, way in named)
            waiting.extend((way + step, kind) for step, kind in _steps(value))
    return surface


if __name__ == "__main__":
    lines = (f"{json.dumps(way)}: {json.dumps(parts)}" for way, parts in describe().items())
    print("{\n" + ",\n".join(lines) + "\n}")
