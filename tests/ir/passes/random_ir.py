"""random_ir.py CLEF FIRST_SEED COUNT: random IR must compute the same after the passes, in any order, as before.

The programs have what no source gives: irreducible loops, unreachable blocks, duplicate edges, odd and wide integers,
vectors of i1, and memory that is read as other types than it was written. None has undefined behaviour.
"""

import random
import subprocess
import sys
from pathlib import Path

FUNCTIONS, BYTES = 12, 32
INTEGERS = ["i1", "i8", "i16", "i17", "i32", "i32", "i32", "i64", "i64", "i128", "i200"]
VECTORS = ["<4 x i1>", "<4 x i8>", "<4 x i32>", "<2 x i32>", "<3 x i16>"]
FLOATS = ["float", "double"]
TYPES = INTEGERS + VECTORS + FLOATS
STORED = {"i8": 1, "i16": 2, "i32": 4, "i64": 8, "i128": 16, "<4 x i8>": 4, "<2 x i32>": 8, "<4 x i32>": 16}
REALS = ["0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "3.0", "0x7FF0000000000000", "0x7FF8000000000000"]
PREDICATES = "eq ne ugt uge ult ule sgt sge slt sle".split()
REAL_PREDICATES = "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une".split()
HEAD = f"""@format = constant [6 x i8] c"%llx\\0A\\00"
@shared = global [{BYTES} x i8] zeroinitializer
@table = constant [{BYTES} x i8] c"0123456789abcdefghijklmnopqrstuv"
declare i32 @printf(i8*, ...)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)
declare void @llvm.memmove.p0i8.p0i8.i64(i8*, i8*, i64, i1)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
"""
AREAS = {"%array": f"[{BYTES} x i8]", "%struct": "{ i8, i32, double, <4 x i32> }", "@shared": f"[{BYTES} x i8]",
         "%given": "i8", "@table": f"[{BYTES} x i8]"}


def lanes(type):
    return int(type[1]) if type[0] == "<" else 0


def scalar(type):
    return type[5:-1] if lanes(type) else type


def bits(type):
    return int(scalar(type)[1:])


def shaped(element, like):
    return f"<{lanes(like)} x {element}>" if lanes(like) else element


def splat(type, number):
    return "<" + ", ".join([f"{scalar(type)} {number}"] * lanes(type)) + ">" if lanes(type) else str(number)


class Function:
    def __init__(self, number):
        self.number, self.lines, self.names, self.known, self.counters = number, [], 0, [], []
        self.variables = [(f"%v{i}", type) for i, type in enumerate(["i32", "i32"] + random.sample(TYPES, 4))]
        self.areas = random.sample(["%array", "%struct", "@shared", "%given"], 2)
        self.has_called = False

    def name(self):
        self.names += 1
        return f"n{self.names}"

    def do(self, text):
        self.lines.append("  " + text)

    def make(self, text):
        name = "%" + self.name()
        self.do(f"{name} = {text}")
        return name

    def start(self, label):
        self.lines.append(f"{label}:")
        self.known = []

    def constant(self, type):
        if type in FLOATS:
            return random.choice(REALS)
        if lanes(type) and random.random() < 0.4:
            return "<" + ", ".join(f"{scalar(type)} {self.constant(scalar(type))}" for _ in range(lanes(type))) + ">"
        half = 1 << bits(type) - 1
        number = random.choice([0, 0, 1, 1, -1, 2, 3, 4, 8, 255, half, half - 1, random.getrandbits(bits(type))])
        return splat(type, (number + half) % (2 * half) - half)

    def address(self, size, is_read=False):
        area = random.choice(self.areas + ["@table"] * (is_read and random.random() < 0.3))
        place = self.make(f"bitcast {AREAS[area]}* {area} to i8*")
        room = BYTES - size
        if room > 7 and random.random() < 0.15:
            index = self.make(f"and i32 {self.leaf('i32')}, 3")
            index = self.make(f"add nsw i32 {index}, {random.randrange(4)}")
            return self.make(f"getelementptr inbounds i8, i8* {place}, i32 {index}")
        offset = random.randrange(0, room + 1, random.choice([size] * 5 + [1]))
        return self.make(f"getelementptr inbounds i8, i8* {place}, i64 {offset}")

    def pointer(self, type, is_read=False):
        return self.make(f"bitcast i8* {self.address(STORED[type], is_read)} to {type}*")

    def leaf(self, type):
        known = [value for value, its_type in self.known[-12:] if its_type == type]
        variables = [name for name, its_type in self.variables + self.counters if its_type == type]
        if known and random.random() < 0.4:
            return random.choice(known)
        if type in STORED and random.random() < 0.25:
            return self.make(f"load {type}, {type}* {self.pointer(type, True)}, align 1")
        if variables and random.random() < 0.8:
            return self.make(f"load {type}, {type}* {random.choice(variables)}")
        return self.constant(type) if lanes(type) or random.random() < 0.5 else self.convert(self.leaf("i32"), "i32", type)

    def convert(self, value, old, new):
        if old == new:
            return value
        if new in FLOATS:
            operation = "sitofp" if old not in FLOATS else "fpext" if new == "double" else "fptrunc"
        else:
            operation = "trunc" if bits(new) < bits(old) else random.choice(["zext", "sext"])
        return self.make(f"{operation} {old} {value} to {new}")

    def value(self, type, depth=3):
        value = self.leaf(type) if depth == 0 or random.random() < 0.15 else self.operation(type, depth - 1)
        self.known.append((value, type))
        return value

    def second(self, type, depth):
        return self.constant(type) if random.random() < 0.5 else self.value(type, depth)

    def operation(self, type, depth):
        choice = random.random()
        if choice < 0.12:
            truth = random.choice(["i1", shaped("i1", type)])
            return self.make(f"select {truth} {self.value(truth, depth)}, {type} {self.second(type, depth)}, "
                             f"{type} {self.second(type, depth)}")
        if type in FLOATS:
            if choice < 0.4:
                old = random.choice(FLOATS)
                return self.convert(self.value(old, depth), old, type)
            if choice < 0.55:
                return self.make(f"fneg {type} {self.value(type, depth)}")
            return self.make(f"{random.choice(['fadd', 'fsub', 'fmul', 'fdiv'])} {type} {self.value(type, depth)}, "
                             f"{self.second(type, depth)}")
        if bits(type) == 1 and choice < 0.75:
            old = shaped(random.choice(["i1", "i8", "i32"] if lanes(type) else INTEGERS + FLOATS), type)
            test = f"fcmp {random.choice(REAL_PREDICATES)}" if old in FLOATS else f"icmp {random.choice(PREDICATES)}"
            return self.make(f"{test} {old} {self.value(old, depth)}, {self.second(old, depth)}")
        if choice < 0.35:
            old = shaped(random.choice(["i1", "i8", "i32"] if lanes(type) else INTEGERS), type)
            return self.convert(self.value(old, depth), old, type)
        if lanes(type) and choice < 0.55:
            return self.make(f"insertelement {type} {self.value(type, depth)}, {scalar(type)} "
                             f"{self.second(scalar(type), depth)}, i32 {random.randrange(lanes(type))}")
        vectors = [vector for vector in VECTORS if scalar(vector) == scalar(type)]
        if vectors and choice < (0.75 if lanes(type) else 0.45):
            old = random.choice(vectors)
            if not lanes(type):
                return self.make(f"extractelement {old} {self.value(old, depth)}, i32 {random.randrange(lanes(old))}")
            mask = ", ".join(f"i32 {random.randrange(2 * lanes(old))}" for _ in range(lanes(type)))
            return self.make(f"shufflevector {old} {self.value(old, depth)}, {old} {self.second(old, depth)}, "
                             f"{shaped('i32', type)} <{mask}>")
        operation = random.choice("add sub mul and or xor and or xor shl lshr ashr udiv urem sdiv srem".split())
        left = self.value(type, depth)
        if operation in ("shl", "lshr", "ashr"):
            right = splat(type, random.randrange(bits(type)))
        elif operation[1:] in ("div", "rem") and 8 <= bits(type) <= 64:
            right = splat(type, random.choice([1, 2, 3, 8, 64, -2, -1 << bits(type) - 1]))
        else:
            operation, right = "xor" if operation[1:] in ("div", "rem") else operation, self.second(type, depth)
        return self.make(f"{operation} {type} {left}, {right}")

    def assign(self):
        name, type = random.choice(self.variables)
        self.do(f"store {type} {self.value(type, random.randrange(4))}, {type}* {name}")

    def statement(self, depth):
        choice = random.random()
        if choice < 0.4:
            self.assign()
        elif choice < 0.55:
            type = random.choice(list(STORED))
            self.do(f"store {type} {self.value(type, 1)}, {type}* {self.pointer(type)}, align 1")
        elif choice < 0.63:
            size = random.choice([1, 3, 4, 8, 12, 16, BYTES])
            to = self.address(size)
            self.do(f"call void @llvm.memmove.p0i8.p0i8.i64(i8* {to}, i8* {self.address(size, True)}, i64 {size}, i1 0)"
                    if choice < 0.6 else
                    f"call void @llvm.memset.p0i8.i64(i8* {to}, i8 {random.choice([0, 0, 7])}, i64 {size}, i1 0)")
        elif choice < 0.67 and self.number % 3 and not self.has_called:
            self.has_called = True
            result = self.make(f"call i64 @f{self.number - 1}(i32 {self.second('i32', 1)}, i8* {self.address(BYTES)})")
            self.do(f"store i32 {self.convert(result, 'i64', 'i32')}, i32* %v0")
        elif choice < 0.85 and depth:
            self.branch(depth - 1)
        elif depth:
            self.loop(depth - 1)

    def statements(self, depth):
        for _ in range(random.randrange(3)):
            self.statement(depth)

    def branch(self, depth):
        arms, join = [self.name() for _ in range(random.randint(1, 2))], self.name()
        self.do(f"br i1 {self.value('i1', 2)}, label %{arms[0]}, label %{(arms + [join])[1]}")
        for i, arm in enumerate(arms):
            self.start(arm)
            self.statements(depth)
            if random.random() < 0.3:
                self.do(f"br i1 {self.value('i1', 1)}, label %{random.choice(arms[i + 1:] + [join, 'end'])}, label %{join}")
            else:
                self.do(f"br label %{join}")
        self.start(join)

    def loop(self, depth):
        counter, header, body, after = "%" + self.name(), self.name(), self.name(), self.name()
        self.lines.insert(0, f"  {counter} = alloca i32")
        bound = random.choice([random.randrange(5), self.make(f"and i32 {self.leaf('i32')}, 3")])
        is_tested_first = random.random() < 0.7

        def test(inside):
            now = self.make(f"load i32, i32* {counter}")
            self.do(f"br i1 {self.make(f'icmp slt i32 {now}, {bound}')}, label %{inside}, label %{after}")

        self.do(f"store i32 0, i32* {counter}")
        self.do(f"br label %{header}")
        self.start(header)
        self.counters.append((counter, "i32"))
        self.statements(0)
        test(body) if is_tested_first else self.do(f"br label %{body}")
        self.start(body)
        self.statements(depth)
        self.counters.pop()
        now = self.make(f"load i32, i32* {counter}")
        self.do(f"store i32 {self.make(f'add nsw i32 {now}, 1')}, i32* {counter}")
        self.do(f"br label %{header}") if is_tested_first else test(header)
        self.start(after)

    def jump(self, place, labels):
        """Only a jump that takes fuel may go back."""
        targets = labels[place + 1:] + ["end"]
        if random.random() < 0.4:
            fuel, label = self.make("load i32, i32* %fuel"), self.name()
            self.do(f"store i32 {self.make(f'sub i32 {fuel}, 1')}, i32* %fuel")
            self.do(f"br i1 {self.make(f'icmp sgt i32 {fuel}, 0')}, label %{label}, label %end")
            self.start(label)
            targets = labels
        if random.random() < 0.5:
            self.do(f"br i1 {self.value('i1')}, label %{random.choice(targets)}, label %{targets[0]}")
            return
        cases = " ".join(f"i32 {i}, label %{random.choice(targets)}" for i in range(random.randrange(4)))
        choice = self.make(f"and i32 {self.value('i32', 1)}, 3")
        self.do(f"switch i32 {choice}, label %{targets[0]} [{cases}]")

    def words_of(self, value, type):
        if lanes(type):
            return [word for i in range(lanes(type))
                    for word in self.words_of(self.make(f"extractelement {type} {value}, i32 {i}"), scalar(type))]
        if type in FLOATS:  # NaNs may differ in their bits
            value = self.convert(value, type, "double")
            is_nan, word = self.make(f"fcmp uno double {value}, 0.0"), self.make(f"bitcast double {value} to i64")
            return [self.make(f"select i1 {is_nan}, i64 1, i64 {word}")]
        return [self.convert(self.make(f"lshr {type} {value}, {shift}"), type, "i64") for shift in range(0, bits(type), 64)]

    def text(self):
        self.do("%fuel = alloca i32\n  store i32 6, i32* %fuel")
        for area in ("%array", "%struct"):
            self.lines.insert(0, f"  {area} = alloca {AREAS[area]}")
            place = self.make(f"bitcast {AREAS[area]}* {area} to i8*")
            self.do(f"call void @llvm.memcpy.p0i8.p0i8.i64(i8* {place}, i8* %given, i64 {BYTES}, i1 0)")
        for name, type in self.variables:
            self.lines.insert(0, f"  {name} = alloca {type}")
            self.do(f"store {type} {'%x' if name == '%v0' else self.constant(type)}, {type}* {name}")
        labels = [self.name() for _ in range(random.randint(1, 5))]
        self.do(f"br label %{labels[0]}")
        for place, label in enumerate(labels):
            self.start(label)
            self.statements(2)
            self.jump(place, labels)
        self.start("unreachable")
        self.jump(-1, labels)
        self.start("end")
        places = self.variables + [(self.pointer("i64"), "i64") for _ in range(4)]
        total = "0"
        for name, type in places:
            for word in self.words_of(self.make(f"load {type}, {type}* {name}, align 1"), type):
                total = self.make(f"add i64 {self.make(f'mul i64 {total}, 1000003')}, {word}")
        self.do(f"ret i64 {total}")
        kind = random.choice(["i64 @f{}(i32 %x, i8* %given)", "internal i64 @f{}(i32 %x, i8* %given) alwaysinline"])
        return f"define {kind.format(self.number)} {{\n" + "\n".join(self.lines) + "\n}\n"


def program():
    main = ["define i32 @main() {", f"  %shared = bitcast [{BYTES} x i8]* @shared to i8*",
            "  %format = bitcast [6 x i8]* @format to i8*", "  %slot = alloca i64 (i32, i8*)*"]
    for i in range(4 * FUNCTIONS):
        main += [f"  store volatile i64 (i32, i8*)* @f{i // 4}, i64 (i32, i8*)** %slot",
                 f"  %f{i} = load volatile i64 (i32, i8*)*, i64 (i32, i8*)** %slot",
                 f"  %r{i} = call i64 %f{i}(i32 {random.randint(-9, 9) * 77 ** (i % 4)}, i8* %shared)",
                 f"  call i32 (i8*, ...) @printf(i8* %format, i64 %r{i})"]
    return HEAD + "".join(Function(i).text() for i in range(FUNCTIONS)) + "\n".join(main + ["  ret i32 0", "}\n"])


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def results_of(file):
    return output_of("lli-14", "-O0", "-fast-isel=false", file)


clef, first, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
passes = [line.split()[0] for line in output_of(clef, "opt", "--list-passes").splitlines()]
for seed in range(first, first + count):
    random.seed(seed)
    Path("before.ll").write_text(program())
    expected = results_of("before.ll")
    for flag in (random.choice(["-O1", "-O2", "-O3"]), "--passes=ssa," + ",".join(random.choices(passes, k=30))):
        output_of(clef, "opt", "--verify-each", flag, "before.ll", "-o", "after.ll")
        if results_of("after.ll") != expected:
            sys.exit(f"seed {seed} computes something else after {flag}")
