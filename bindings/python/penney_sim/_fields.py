"""JSON's fields as attributes, with exact values as fractions."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

CHANCES = {"conway", "draw", "exact", "expect", "first_weights", "heads", "transitions", "weights"}
EXACT = CHANCES | {"mean_length", "value", "variance", "waiting_time"}
FRACTION = re.compile(r"(-?\d+)(?:/(\d+))?")


def convert(name: str, value: Any) -> Any:
    if isinstance(value, dict):
        return Fields(value)
    if isinstance(value, list):
        return [convert("exact" if name == "odds" else name, each) for each in value]
    if name in EXACT and isinstance(value, str) and (parts := FRACTION.fullmatch(value)):
        # `int` refuses text of more than a few thousand digits, but not a Decimal.
        return Fraction(int(Decimal(parts[1])), int(Decimal(parts[2] or 1)))
    return value


class Fields(Mapping[str, Any]):
    """Part of a result, such as one player. A field is an attribute, and also an item: `bin["from"]`.

    >>> import penney_sim as penney
    >>> dict(penney.odds("HHH", "THH").players[0])["exact"]
    Fraction(1, 8)
    """

    def __init__(self, json: dict[str, Any]) -> None:
        self._json = json

    def to_dict(self) -> dict[str, Any]:
        """Its JSON, where exact values are text.

        >>> import penney_sim as penney
        >>> penney.odds("HHH", "THH").players[0].to_dict()["exact"]
        '1/8'
        """
        return {name: plain_copy(value) for name, value in self._json.items()}

    def __getitem__(self, name: str) -> Any:
        return convert(name, self._json[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._json)

    def __len__(self) -> int:
        return len(self._json)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._json:
            raise AttributeError(f"there is no field {name!r}; there are {', '.join(self._json)}")
        # Kept, so that a loop over a long list does not convert it again each time.
        return vars(self).setdefault(name, self[name])

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._json]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fields) and self._json == other._json

    def __repr__(self) -> str:
        return f"Fields({', '.join(f'{name}={brief(self[name])}' for name in self)})"


def brief(value: object) -> str:
    """Python refuses to print a whole number of thousands of digits."""
    try:
        return repr(value)
    except ValueError:
        return "..."


def plain_copy(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: plain_copy(each) for name, each in value.items()}
    return [plain_copy(each) for each in value] if isinstance(value, list) else value
