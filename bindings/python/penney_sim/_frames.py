"""A pandas data frame with `column=`, as a sheet that the library reads."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from . import _missing
from ._values import Stream, several

# The rows that are written out at a time.
BLOCK_ROWS = 1 << 14
PLACES = re.compile(r"[\d\s,-]+")


def as_sheet(source: Any, options: Mapping[str, object]) -> tuple[Any, Mapping[str, object]]:
    """The source and the options to read it with. Any source but such a frame is left as it is.

    A label comes first, as in pandas, even if it is a number. Headings are written only where the library has to
    find a name among them, since it could take a heading such as 0 or H for a flip.
    """
    if not (hasattr(source, "to_csv") and hasattr(source, "columns")) or options.get("column") is None:
        return source, options
    wanted = several(options["column"])
    if all(name in source.columns for name in wanted):
        return of_frame(source.loc[:, source.columns.isin(wanted)], False), {**options, "column": "1-"}
    return of_frame(source, not all(PLACES.fullmatch(str(name)) for name in wanted)), options


def of_frame(frame: Any, has_headings: bool) -> Stream:
    def blocks() -> Iterator[bytes]:
        for at in range(0, max(1, len(frame)), BLOCK_ROWS):
            rows = frame.iloc[at : at + BLOCK_ROWS]
            yield rows.to_csv(index=False, header=has_headings and at == 0, na_rep=_missing.MARK).encode()

    return Stream("data frame", blocks(), None)
