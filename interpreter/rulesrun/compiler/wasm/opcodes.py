"""The binary codes of the WebAssembly instructions and types that the translator writes."""

from functools import cache


@cache
def unsigned(number: int) -> bytes:
    """In LEB128."""
    low, rest = number & 127, number >> 7
    return bytes([low | 128]) + unsigned(rest) if rest else bytes([low])


def signed(number: int) -> bytes:
    low, rest = number & 127, number >> 7
    return bytes([low]) if rest == -(low >> 6) else bytes([low | 128]) + signed(rest)


def _counted(runs: dict[int, str]) -> dict[str, bytes]:
    """Each run names consecutive codes, with a dash for one that is never written."""
    codes = {name: first + at for first, names in runs.items() for at, name in enumerate(names.split())}
    return {name: bytes([code]) for name, code in codes.items() if name != "-"}


def _simd(codes: dict[str, int]) -> dict[str, bytes]:
    return {name: b"\xfd" + unsigned(code) for name, code in codes.items()}


TYPES = {"i32": b"\x7f", "i64": b"\x7e", "f64": b"\x7c", "v128": b"\x7b"}
NO_TYPE, ELSE, END = b"\x40", b"\x05", b"\x0b"

BLOCKS = _counted({0x02: "block loop if"})
BRANCHES = _counted({0x0C: "br br_if br_table"})
NAMING = _counted({0x10: "call", 0x20: "local.get local.set local.tee global.get"})
CONSTANTS = _counted({0x41: "i32.const i64.const f32.const f64.const"}) | _simd({"v128.const": 0x0C})
LANES = _simd({"f32x4.extract_lane": 0x1F})

# Those with nothing after their code.
PLAIN = (
    _counted(
        {
            0x00: "unreachable",
            0x0F: "return",
            0x1A: "drop select",
            0x45: "i32.eqz i32.eq i32.ne - i32.lt_u",
            0x51: "i64.eq i64.ne i64.lt_s - i64.gt_s - i64.le_s - i64.ge_s",
            0x61: "f64.eq f64.ne f64.lt f64.gt f64.le f64.ge",
            0x6A: "i32.add - i32.mul - - - - i32.and i32.or",
            0x7A: "i64.ctz i64.popcnt i64.add i64.sub i64.mul i64.div_s - i64.rem_s",
            0x83: "i64.and i64.or i64.xor i64.shl i64.shr_s",
            0x92: "f32.add",
            0x9F: "f64.sqrt f64.add f64.sub f64.mul f64.div",
            0xA7: "i32.wrap_i64",
            0xAD: "i64.extend_i32_u - - i64.trunc_f64_s - f32.convert_i32_s",
            0xB6: "f32.demote_f64 - - f64.convert_i64_s - f64.promote_f32",
        }
    )
    | _simd({"i8x16.splat": 0x0F, "i8x16.eq": 0x23, "i8x16.bitmask": 0x64})
    | _simd({"i16x8.splat": 0x10, "i16x8.eq": 0x2D, "i16x8.bitmask": 0x84})
    | _simd({"f32x4.splat": 0x13, "f32x4.gt": 0x44, "v128.and": 0x4E})
    | _simd({"f32x4.add": 0xE4, "f32x4.mul": 0xE6, "f32x4.pmax": 0xEB})
    | {"memory.copy": b"\xfc\x0a\0\0", "memory.fill": b"\xfc\x0b\0"}
)

# Each code is followed by the logarithm of its width in bytes.
ACCESSES = {
    "i64.load": b"\x29\3",
    "f64.load": b"\x2b\3",
    "i32.load16_s": b"\x2e\1",
    "i32.load16_u": b"\x2f\1",
    "i64.load8_u": b"\x31\0",
    "i64.load16_s": b"\x32\1",
    "i64.load16_u": b"\x33\1",
    "i64.load32_s": b"\x34\2",
    "i64.load32_u": b"\x35\2",
    "i32.store": b"\x36\2",
    "i64.store": b"\x37\3",
    "f64.store": b"\x39\3",
    "i64.store8": b"\x3c\0",
    "i64.store16": b"\x3d\1",
    "i64.store32": b"\x3e\2",
    "v128.load": b"\xfd\x00\4",
    "v128.store": b"\xfd\x0b\4",
}
