# tests/runtime/library/integer.py: the integer functions agree with Python's unbounded integers.
# RUN: python3 -B %s %clef x86_64-linux-gnu -cl-std=CL3.0 -O1
# RUN: python3 -B %s %clef armv7-linux-gnueabihf -cl-std=CL3.0 -O0
from harness import INTEGERS, Check, bits, run, samples, saturate, wrap


def checks_of(type):
    size, unsigned, signed = bits(type), "u" + type.lstrip("u"), type.lstrip("u")

    def digits(x):
        return format(x % 2 ** size, f"0{size}b")

    def check(name, reference, result=type):
        count = reference.__code__.co_argcount
        return Check(result, f"{name}({', '.join('abc'[:count])})", [type] * count, reference)

    yield check("abs", lambda a: abs(a), unsigned)
    yield check("abs_diff", lambda a, b: abs(a - b), unsigned)
    yield check("add_sat", lambda a, b: saturate(a + b, type))
    yield check("sub_sat", lambda a, b: saturate(a - b, type))
    yield check("hadd", lambda a, b: (a + b) // 2)
    yield check("rhadd", lambda a, b: (a + b + 1) // 2)
    yield check("clamp", lambda a, b, c: sorted((a, b, c))[1] if b <= c else None)
    yield check("mul_hi", lambda a, b: a * b >> size)
    yield check("mad_hi", lambda a, b, c: (a * b >> size) + c)
    yield check("mad_sat", lambda a, b, c: saturate(a * b + c, type))
    yield check("clz", lambda a: size - len(digits(a).lstrip("0")))
    yield check("ctz", lambda a: size - len(digits(a).rstrip("0")))
    yield check("popcount", lambda a: digits(a).count("1"))
    yield check("bit_reverse", lambda a: int(digits(a)[::-1], 2))
    yield check("rotate", lambda a, b: int(digits(a)[b % size:] + digits(a)[:b % size], 2))
    yield check("bitselect", lambda a, b, c: a & ~c | b & c)
    yield Check(type, f"max(a, ({type})5)", [type], lambda a: max(a, 5))
    yield Check(type, "select(a, b, c)", [type] * 3, lambda a, b, c: b if c else a, widths=[1])
    yield Check(type, "select(a, b, c)", [type] * 3, lambda a, b, c: b if wrap(c, signed) < 0 else a, widths=[4])
    for offset, count in (0, size), (size, 0), (2, 3):
        def field(x, offset=offset, count=count):
            return x >> offset & 2 ** count - 1
        yield Check(unsigned, f"bitfield_extract_unsigned(a, {offset}, {count})", [type], field)
        yield Check(signed, f"bitfield_extract_signed(a, {offset}, {count})", [type],
                    lambda a, field=field, count=count: field(a) - (2 ** count if 2 * field(a) >= 2 ** count else 0))
        yield Check(type, f"bitfield_insert(a, b, {offset}, {count})", [type] * 2,
                    lambda a, b, field=field, offset=offset: a + (field(b << offset) - field(a) << offset))
    if size < 64:
        yield Check(INTEGERS[INTEGERS.index(type) + 2], "upsample(a, b)", [type, unsigned],
                    lambda a, b: a * 2 ** size + b)


def packed_dot(signs, a, b):
    x, y = ([wrap(word >> shift, "char" if sign == "s" else "uchar") for shift in (0, 8, 16, 24)]
            for word, sign in zip((a, b), signs))
    return sum(p * q for p, q in zip(x, y))


def dot_checks(signs):
    result = "uint" if signs == "uu" else "int"
    yield Check(result, f"dot_4x8packed_{signs}_{result}(a, b)", ["uint"] * 2,
                lambda a, b: packed_dot(signs, a, b), widths=[1])
    yield Check(result, f"dot_acc_sat_4x8packed_{signs}_{result}(a, b, c)", ["uint", "uint", result],
                lambda a, b, c: saturate(packed_dot(signs, a, b) + c, result), widths=[1])


run([*(check for type in INTEGERS for check in checks_of(type)),
     *(check for signs in ("uu", "ss", "us", "su") for check in dot_checks(signs)),
     Check("int", "mad24(a, b, c)", ["int"] * 3, lambda a, b, c: a * b + c,
           arguments=[(a, -2 ** 23, c) for a in (-7, 0, 2 ** 23 - 1) for c in samples("int")])])
