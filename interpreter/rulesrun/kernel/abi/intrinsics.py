"""What kernel Python is built on. The translator knows these by name; the bodies are for CPython."""

import ctypes
import math
import mmap
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, get_args, get_origin

U8 = Annotated[int, ctypes.c_uint8]
I16 = Annotated[int, ctypes.c_int16]
U16 = Annotated[int, ctypes.c_uint16]
I32 = Annotated[int, ctypes.c_int32]
U32 = Annotated[int, ctypes.c_uint32]
I64 = Annotated[int, ctypes.c_int64]
F64 = Annotated[float, ctypes.c_double]

_Record = TypeVar("_Record")
_Function = TypeVar("_Function", bound=Callable[..., Any])


class Trap(Exception):
    """The kernel gave up, as WebAssembly does at `unreachable`."""


def record(cls: type[_Record]) -> type[_Record]:
    """Lays a class out as a `ctypes.Structure`. An array field is `Annotated[list[ITEM], LENGTH]`."""
    fields = [(name, _layout_of(hint)) for name, hint in cls.__annotations__.items()]
    return type(cls.__name__, (ctypes.Structure,), {"_fields_": fields, "__new__": _untouched})


def _untouched(cls: Any) -> Any:
    """Makes a record in pages that cost nothing until used, since importing the kernel makes big ones."""
    return cls.from_buffer(mmap.mmap(-1, ctypes.sizeof(cls) + 1))


def _layout_of(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return hint
    base, detail = get_args(hint)
    return _layout_of(get_args(base)[0]) * detail if get_origin(base) is list else detail


def narrowest(count: int) -> type:
    """The smallest field that holds a number below `count`."""
    return ctypes.c_uint8 if count <= 256 else ctypes.c_uint16


def inline(function: _Function) -> _Function:
    """Marks a function to be inlined in every caller, however big it is."""
    return function


def outline(function: _Function) -> _Function:
    """Marks a function never to be inlined, because it is big or seldom run."""
    return function


def entry(function: _Function) -> _Function:
    """Marks a function that Python calls. Its arguments and results are passed in records."""
    return function


def trap() -> None:
    raise Trap


def size_of(kind: Any) -> int:
    return ctypes.sizeof(kind)


def bytes_before(kind: Any, field: str) -> int:
    return int(getattr(kind, field).offset)


def copy_bytes(target: Any, source: Any, count: int) -> None:
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), count)


def match_lanes(array: Any, start: int, wanted: int) -> int:
    """A bit for each item that equals `wanted`, among the 16 bytes of the array from index `start`."""
    return sum((array[start + lane] == wanted) << lane for lane in range(lanes_of(array._type_)))


def copy_lanes(array: Any, target: int, source: int) -> None:
    """Copies 16 bytes of the array from one index to another. The two may overlap."""
    lanes = lanes_of(array._type_)
    array[target : target + lanes] = array[source : source + lanes]


def lanes_of(item: Any) -> int:
    return 16 // ctypes.sizeof(item)


def clear(target: Any) -> None:
    """Zeroes a record or an array."""
    ctypes.memset(ctypes.addressof(target), 0, ctypes.sizeof(target))


def bit_count(bits: int) -> int:
    return bits.bit_count()


def lowest_bit(bits: int) -> int:
    """The place of the lowest 1 of a positive number."""
    return (bits & -bits).bit_length() - 1


def square_root(number: float) -> float:
    return math.sqrt(number)
