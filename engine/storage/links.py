"""A frozen dataclass in the address of a page: a parameter for each field, named with a prefix.

A field holds text, a whole number, a switch, a `Literal` or an enum, or a tuple of those, which
repeats its parameter. `Annotated[int, msgspec.Meta(ge=0)]` gives it bounds. A field named
for a keyword ends in an underscore, which its parameter leaves out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_origin, get_type_hints

import msgspec

from engine.errors import quoted

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")

Query = Mapping[str, Sequence[str]]

_LONGEST_TEXT = 1_000
_LARGEST_NUMBER = 2**53 - 1  # that a browser can hold


@dataclass(frozen=True)
class LinkForm(Generic[T]):
    """Each field has a default, which is what a link without it means. `kind` refuses nothing."""

    kind: type[T]
    prefix: str = ""

    @cached_property
    def _types(self) -> dict[str, Any]:
        hints = get_type_hints(self.kind, include_extras=True)
        return {field.name: hints[field.name] for field in fields(self.kind)}

    def parameter(self, name: str) -> str:
        return self.prefix + name.removesuffix("_")

    @cached_property
    def parameters(self) -> list[str]:
        return [self.parameter(name) for name in self._types]

    def is_in(self, query: Query) -> bool:
        return any(map(query.get, self.parameters))

    def read(self, query: Query) -> tuple[T, list[str]]:
        """The value, and a sentence for each parameter that had to be passed over."""
        values, notes = {}, []
        for name, kind in self._types.items():
            if texts := query.get(self.parameter(name)):
                try:
                    values[name] = _converted(texts, kind)
                except msgspec.ValidationError:
                    notes.append(
                        f"The link gives {quoted(texts[-1])} for {name.replace('_', ' ')}, which "
                        "cannot be used, so that was left out."
                    )
        return self.kind(**values), notes

    def write(self, value: T) -> dict[str, list[str]]:
        """The first field is always there, to tell the defaults from a link that says nothing."""
        defaults = self.kind()
        return {
            self.parameter(name): _texts(getattr(value, name))
            for place, name in enumerate(self._types)
            if not place or getattr(value, name) != getattr(defaults, name)
        }


def _converted(texts: Sequence[str], kind: Any) -> object:
    cut = [text[:_LONGEST_TEXT] for text in texts]
    given = list(filter(None, cut)) if get_origin(kind) is tuple else cut[-1]
    value = msgspec.convert(given, kind, strict=False)
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        raise msgspec.ValidationError
    return value


def _texts(value: object) -> list[str]:
    items = msgspec.to_builtins(value if isinstance(value, tuple) else (value,))
    return [str(item).lower() if isinstance(item, bool) else str(item) for item in items] or [""]
