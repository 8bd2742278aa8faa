"""What a command found."""

import io
import json
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._fields import Fields
from ._pickles import migrated
from ._request import Note, Request, run
from ._streams import of_bytes

if TYPE_CHECKING:
    import pandas

# Text, though it may look like a number: the pattern 001, or the exact value 1.
NAMES = ["pattern", "opponent", "reply", "name", "experiment"]
FRACTIONS = ["exact", "draw_exact", "waiting_time", "conway", "expect", "best_of", "mean_length", "differs_at"]
FORMULAS = ["formula", "length", "variance", "generating_function"]


class Result(Fields):
    """The command's JSON fields as attributes, with exact values as `Fraction`. Its `repr` is the text report."""

    def __init__(self, answer: _native.Answer, asked: Request) -> None:
        self._answer: _native.Answer | None = answer
        self._rendered: dict[str, bytes] = {}
        self._asked: Request | None = asked
        self._title = dict(asked.options).get("title", [])

    @property
    def _json(self) -> dict[str, Any]:  # type: ignore[override]
        """Not a `cached_property`, whose lock a forked child could inherit while it is held."""
        if "_parsed" not in vars(self):
            self._parsed: dict[str, Any] = json.loads(self._render("json"))
        return self._parsed

    @property
    def verdict(self) -> str | None:
        """`pass`, `suspicious` or `fail`; `None` where nothing was judged."""
        return self._json.get("verdict")

    def check(self, level: str = "fail") -> None:
        """Raises `AssertionError`, with the report, if a verdict is this `level` or worse: `fail` or `suspicious`.

        >>> import penney_sim as penney
        >>> penney.rng_test(rng="pcg64", seed=1, bytes="1M").check("suspicious")
        """
        __tracebackhide__ = True  # pytest then shows the caller's line.
        if level not in ("fail", "suspicious"):
            raise ValueError(f"the level is 'fail' or 'suspicious', not {level!r}")
        if self._verdicts() & {level, "fail"}:
            raise AssertionError(repr(self))

    def _verdicts(self) -> set[str | None]:
        return {each.get("verdict") for each in [self._json, *self._json.get("results", [])]}

    def __bool__(self) -> bool:
        """Always true, as any object is. So `assert result` tests nothing."""
        if "fail" in self._verdicts():
            warnings.warn("this result failed, but counts as true; call its check()", Note, stacklevel=2)
        return True

    def to_pandas(self) -> "pandas.DataFrame":
        """Its CSV. Patterns and exact values are text, and `probability` has the float.

        >>> import penney_sim as penney
        >>> penney.odds("001", "100").to_pandas()["pattern"].tolist()
        ['001', '100', 'draw']
        """
        try:
            import pandas
        except ImportError as missing:
            raise ImportError("to_pandas() needs pandas: pip install pandas") from missing
        csv = self._render("csv")
        as_text = dict.fromkeys(NAMES + FRACTIONS + FORMULAS, str)
        frame = pandas.read_csv(io.BytesIO(csv), dtype=as_text, keep_default_na=False, na_values=[""])
        # Some versions of pandas read a float's last digits wrong, and Python reads them right.
        texts = pandas.read_csv(io.BytesIO(csv), dtype=str)
        for name in frame.select_dtypes("float"):
            frame[name] = texts[name].astype(object).astype(float)
        for name in set(as_text) & set(frame.columns):
            # That apostrophe is there only for spreadsheets.
            frame[name] = frame[name].str.replace(r"^'(?=\s*[=+\-@])", "", regex=True)
        return frame

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .txt, .json, .csv, .md, .tex, .html, .svg, .png or .dot file.

        >>> import penney_sim as penney
        >>> penney.table(3).save("heat-map.png")
        """
        extension = Path(path).suffix.lower().lstrip(".")
        if self._answer is None and extension in self._rendered and extension != "html-fragment":
            Path(path).write_bytes(self._rendered[extension])
        else:
            self._native_answer().save(path)

    def __repr__(self) -> str:
        return self._render("txt").decode().rstrip("\n")

    def _repr_html_(self) -> str:
        return f'<div class="tex2jax_ignore mathjax_ignore">{self._render("html-fragment").decode()}</div>'

    def __getstate__(self) -> dict[str, Any]:
        """Other formats are made again when they are wanted, except a config's, which cannot be."""
        is_config = self._json["command"] == "run"
        kept = ["json", "txt", *(["csv", "md", "tex", "html", "html-fragment"] if is_config else [])]
        asked = self._asked
        is_exact = asked and asked.command != "merge" and "run" not in self._json and not is_config
        is_observed = asked and asked.command == "odds"
        return {
            "_answer": None,
            "_title": self._title,
            "_rendered": {extension: self._render(extension) for extension in kept},
            "_asked": Request(asked.command, [option for option in asked.options if option[0] != "output"])
            if asked and (is_exact or is_observed)
            else None,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(migrated(state))

    def _native_answer(self) -> _native.Answer:
        if self._answer is not None:
            return self._answer
        if self._json["command"] == "run":
            raise ValueError("a config's results are saved as .txt, .json, .csv, .md, .tex or .html")
        saved = of_bytes("the result", self._rendered["json"])
        reopened = Request("merge", [("files", [saved]), ("title", self._title)])
        answer, _, error = run(self._asked or reopened, quiet=True)
        if error or answer is None:
            raise error or ValueError("the result cannot be made again")
        return answer

    def _render(self, extension: str) -> bytes:
        if extension not in self._rendered:
            self._rendered[extension] = self._native_answer().render(extension)
        return self._rendered[extension]
