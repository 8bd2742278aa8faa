"""Hands arrays, files and generators to the library a block at a time, so that none is copied whole."""

import inspect
import io
import json
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import Any, TypeGuard

import numpy
from numpy.typing import NDArray

from . import _missing
from ._values import Item, Stream

BLOCK_BYTES = 1 << 20
# The values that a generator or a function is asked for at a time.
BLOCK_VALUES = 1 << 16
GENERATORS = (numpy.random.BitGenerator, numpy.random.Generator, numpy.random.RandomState, random.Random)


def is_bytes(value: object) -> TypeGuard[bytes | bytearray | memoryview]:
    """A view of anything but bytes is an array, as is a view of a NumPy array."""
    if isinstance(value, memoryview):
        return value.format in ("B", "c") and value.ndim == 1 and not isinstance(value.obj, numpy.ndarray)
    return isinstance(value, bytes | bytearray)


def npy(array: NDArray[Any]) -> Iterator[bytes]:
    """The array as a `.npy` file in C order, whatever its own order and strides."""
    dtype = numpy.dtype({"g": "d", "G": "D"}.get(array.dtype.char, array.dtype))
    header = io.BytesIO()
    fields = {"descr": dtype.str, "fortran_order": False, "shape": array.shape}
    numpy.lib.format.write_array_header_1_0(header, fields)
    yield header.getvalue()
    size = max(1, BLOCK_BYTES // max(1, array.itemsize))
    for block in numpy.nditer(array, ["external_loop", "buffered", "zerosize_ok"], order="C", buffersize=size):
        yield numpy.asarray(block, dtype).tobytes()


def of_bytes(name: str, data: bytes | bytearray | memoryview) -> Stream:
    view = memoryview(data)
    flat = view.cast("B") if view.c_contiguous else memoryview(view.tobytes())
    return Stream(name, (bytes(flat[at : at + BLOCK_BYTES]) for at in range(0, len(flat), BLOCK_BYTES)), len(flat))


def of_list(rows: list[Any], skips_missing: bool) -> Stream:
    def refuse(value: object) -> None:
        raise TypeError(f"a list of flips or decks holds text or numbers, not {type(value).__name__}")

    return of_bytes("list", json.dumps(_missing.marked(rows, skips_missing), default=refuse).encode())


def of_array(value: object, skips_missing: bool = False) -> Stream:
    if numpy.ma.is_masked(value):
        raise ValueError("the array has masked values; give its compressed() instead")
    array = numpy.asarray(value)
    # These hold Python objects, or strings of any length.
    if array.dtype.kind in "OT":
        return of_list(numpy.atleast_1d(array).tolist(), skips_missing)
    return Stream("array", npy(array), array.nbytes)


def of_file(file: Any) -> Stream:
    def read() -> Any:
        # A pipe's `read` would wait for a whole block. A wrapper may offer a `read1` that its file lacks.
        try:
            return file.read1(BLOCK_BYTES)
        except (AttributeError, io.UnsupportedOperation):
            return file.read(BLOCK_BYTES)

    def blocks() -> Iterator[bytes]:
        while block := read():
            yield block.encode() if isinstance(block, str) else bytes(block)

    name, size = getattr(file, "name", None), None
    if isinstance(file, io.BytesIO):
        size = file.getbuffer().nbytes - file.tell()
    elif isinstance(getattr(file, "raw", file), io.FileIO) and file.seekable():
        size = max(0, os.fstat(file.fileno()).st_size - file.tell()) or None
    return Stream(name if isinstance(name, str) else "file", blocks(), size)


def of_path(value: str | os.PathLike[str]) -> Item:
    """Python waits on a pipe, since only Python can be woken there by Ctrl-C."""
    path = Path(os.fsdecode(value))

    def blocks() -> Iterator[bytes]:
        with path.open("rb") as pipe:
            yield from of_file(pipe).blocks

    if value == "-":
        return of_file(sys.stdin.buffer)
    return Stream(str(path), blocks(), None) if os.path.exists(path) and path.is_fifo() else path


def recorded(value: object, options: Mapping[str, object]) -> list[Item]:
    """What `input=` takes. A string is a path, but strings in a list are rows."""
    if isinstance(value, str | os.PathLike):
        return [of_path(value)]
    if is_bytes(value):
        return [of_bytes("bytes", value)]
    if isinstance(value, Stream):
        return [value]
    skips_missing = _missing.is_skipped(options.get("skip"))
    if hasattr(value, "__array__") or isinstance(value, memoryview):
        return [of_array(value, skips_missing)]
    if hasattr(value, "read"):
        return [of_file(value)]
    if not isinstance(value, Iterable) or isinstance(value, dict | set | frozenset):
        raise TypeError(f"flips and words come in an array, a list, bytes or a file, not {type(value).__name__}")
    rows = list(value)
    if rows and all(isinstance(row, os.PathLike) or getattr(row, "ndim", 0) > 1 for row in rows):
        return [item for row in rows for item in recorded(row, options)]
    return [of_list(rows, skips_missing)]


def as_words(block: object) -> NDArray[Any]:
    """NumPy would make floats of whole numbers from 2^63 up."""
    if isinstance(block, list | tuple) and all(isinstance(value, int) and 0 <= value < 1 << 64 for value in block):
        return numpy.array(block, numpy.uint64)
    array = numpy.asarray(block)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"a block is bytes, or an array of numbers of up to 64 bits, not {type(block).__name__}")
    return array


def of_blocks(name: str, blocks: Iterator[Any]) -> Stream:
    """Each is bytes, an array or one number. `None`, or an empty block, is the end."""

    def encoded() -> Iterator[bytes]:
        for block in blocks:
            if isinstance(block, int | float | numpy.number):
                more = [value for _, value in zip(range(BLOCK_VALUES - 1), blocks, strict=False)]
                block = [block, *takewhile(lambda value: value is not None, more)]
            if block is None or not len(block := block if is_bytes(block) else as_words(block).ravel()):
                return
            yield from [bytes(block)] if is_bytes(block) else npy(block)

    return Stream(name, encoded(), None)


def calls(function: Callable[..., Any]) -> Iterator[Any]:
    """What it returns, given a count if it takes one."""
    try:
        inspect.signature(function).bind(BLOCK_VALUES)
        function = partial(function, BLOCK_VALUES)
    except TypeError:
        pass
    except ValueError:
        # Some built-in functions do not say what they take.
        function = partial(function, BLOCK_VALUES)
    return (function() for _ in count())


def raw_words(generator: numpy.random.BitGenerator) -> Iterator[NDArray[Any]]:
    """Raw words always come in 64 bits, of which some generators, such as MT19937, fill only 32."""
    first = generator.random_raw(BLOCK_VALUES)
    dtype = numpy.uint64 if int(first.max()) >> 32 else numpy.uint32
    yield first.astype(dtype)
    while True:
        yield generator.random_raw(BLOCK_VALUES).astype(dtype, copy=False)


def random_words(generator: random.Random) -> Iterator[Any]:
    """A subclass may bring its own `getrandbits` or `random`, and is tested on whichever is its own."""
    kind = type(generator)
    if kind.getrandbits not in (random.Random.getrandbits, random.SystemRandom.getrandbits):
        return (numpy.uint32(generator.getrandbits(32)) for _ in count())
    if kind.random not in (random.Random.random, random.SystemRandom.random):
        return (generator.random() for _ in count())
    numbers = (generator.getrandbits(32 * BLOCK_VALUES) for _ in count())
    return (numpy.frombuffer(number.to_bytes(4 * BLOCK_VALUES, "little"), "<u4") for number in numbers)


def is_generator(source: object) -> bool:
    """Whether it gives words without end. An iterator may hold flips instead."""
    is_function = callable(source) and not isinstance(source, type) and not hasattr(source, "__array__")
    return is_function or isinstance(source, GENERATORS)


def words(source: object, options: Mapping[str, object]) -> list[Item]:
    """What `rng_test` takes."""
    if isinstance(source, numpy.random.RandomState):
        source = source._bit_generator
    elif isinstance(source, numpy.random.Generator):
        source = source.bit_generator
    name = getattr(source, "__name__", type(source).__name__)
    if isinstance(source, numpy.random.BitGenerator):
        return [of_blocks(name, raw_words(source))]
    if isinstance(source, random.Random):
        return [of_blocks(name, random_words(source))]
    if callable(source) and not isinstance(source, type):
        return [of_blocks(name, calls(source))]
    if isinstance(source, Iterator) and not hasattr(source, "read"):
        return [of_blocks(name, source)]
    if isinstance(source, Stream) or _missing.is_skipped(options.get("skip")):
        return recorded(source, options)
    if isinstance(source, list | tuple) and source and isinstance(source[0], int | float) and max(source) != 1:
        return [of_array(as_words(source))]
    return recorded(source, options)
