"""folding.py c|cl SEED: writes a program in which random expressions are computed twice: from constants, which the
compiler must fold, and from volatile variables, which it cannot. The operands are kept clear of undefined behaviour."""

import random
import sys

INTEGERS = {"char": 8, "short": 16, "int": 32, "long": 64}
COUNT = 120

language = sys.argv[1]
random.seed(int(sys.argv[2]))
ELEMENTS = [sign + name for name in INTEGERS for sign in ("", "u")] + ["float", "double"]
leaves = []


def is_real(element):
    return element in ("float", "double")


def bits(element):
    return {"float": 32, "double": 64}.get(element) or INTEGERS[element.removeprefix("u")]


def number(element):
    if is_real(element):
        return f"({element}){random.choice([0.0, -1.0, 0.1, 1e9, random.uniform(-99, 99)])!r}"
    edge = 1 << bits(element) - 1
    return f"({element}){random.choice([0, 1, 7, edge - 1, edge, 2 * edge - 1, random.getrandbits(64)])}ul"


def leaf(element, width):
    lanes = ", ".join(number(element) for _ in range(width or 1))
    leaves.append((f"{element}{width}", f"({element}{width})({lanes})"))
    return f"L({len(leaves) - 1})"


def expression(element, width, depth):
    """Of the type element+width. A scalar's operands may have any type; a vector's must have its own."""
    if depth == 0:
        return leaf(element, width)
    kind = element if width else random.choice([e for e in ELEMENTS if is_real(element) or not is_real(e)])
    mask = next(name for name, size in INTEGERS.items() if size == bits(element))
    a, b = (expression(kind, width, depth - 1) for _ in range(2))
    scalar = f"({kind})" if width else ""
    forms = [f"{a} {random.choice('+-*')} {b}", f"- {a}"]
    if is_real(kind):
        forms.append(f"{a} / ({b} * {b} + 1)")
    else:
        forms += [f"{a} {random.choice('&|^')} {b}", f"~{a}", f"{a} {random.choice('/%')} ({b} & {scalar}62 | {scalar}1)"]
        forms.append(f"{a} {random.choice(['<<', '>>'])} ({b}{' & 31' if language == 'c' else ''})")
    test = f"({a} {random.choice(['<', '<=', '==', '!=', '>', '>=', '&&', '||'])} {b})"
    forms.append(f"{test} ? {leaf(kind, width)} : {leaf(kind, width)}")
    if not width:
        other = random.choice(ELEMENTS)
        forms += [f"{test} + !{leaf(other, '')}", f"{a} + {leaf(kind if is_real(other) and not is_real(element) else other, '')}"]
    elif not is_real(element):
        forms += [f"as_{element}{width}({test})", f"as_{element}{width}(!{leaf(mask, width)})"]
    if width:
        forms.append(f"({a}).s" + "".join(f"{random.randrange(width):x}" for _ in range(width)))
    return f"(({element}{width})({random.choice(forms)}))"


cases = []
for _ in range(COUNT):
    element, width = random.choice(ELEMENTS), random.choice(["", 2, 3, 4, 8]) if language == "cl" else ""
    cases.append((element, width, expression(element, width, 3)))

print('#include "../codegen/check.h"')
if language == "c":
    print("".join(f"typedef unsigned {name} u{name};" for name in INTEGERS))
for index, (_, value) in enumerate(leaves):
    print(f"#define C{index} ({value})")
print("#define L(n) C##n")
for index, (element, width, text) in enumerate(cases):
    print(f"{'constant' if language == 'cl' else 'volatile'} {element}{width} folded{index} = {text};")
print("#undef L\n#define L(n) (*(volatile __typeof__(C##n) *)&(__typeof__(C##n)){C##n})")
print("int test(void)\n{" if language == "cl" else "int main(void)\n{")
for index, (element, width, text) in enumerate(cases):
    same = f"run == folded{index} || (run != run && folded{index} != folded{index})"
    print(f"    {{ {element}{width} run = {text}; CHECK(", end="")
    print(" && ".join(f"({same}).s{lane}" for lane in range(width)) if width else same, "); }")
print("    return 0;\n}")
