"""generate.py MODE FIRST LAST: writes a well-defined OpenCL C 1.2 kernel for each seed, to MODE-SEED.cl.

MODE is `barrier` (control flow around barriers), `joins` (the same, with many barriers under conditions), `memory`
(straight code on aliased slots of each work-item, which is vectorised), `lanes` (branches, loops and addresses that
differ among neighbouring work-items) or `vector` (types, swizzles, conversions and aggregates). The first line of a kernel gives the sizes to run it with.
"""

import random
import sys
from pathlib import Path

SLOTS = 64  # uints of `out` for each work-item; `alias` is the same buffer
HEAD = '''#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define LIN ((uint)(get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2))))
#define COUNT ((uint)(get_local_size(0) * get_local_size(1) * get_local_size(2)))
#define GID (get_global_id(0) + get_global_size(0) * (get_global_id(1) + get_global_size(1) * get_global_id(2)))
#define SYNC barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
typedef struct { uint a, b[3]; } P;
'''
KERNEL = 'kernel void k(global uint *out, global uint *alias, global const uint *in, uint n, P p)'


class Generator(random.Random):
    def pick(self, *items):
        return self.choice(items)

    def one_of(self, *makers):
        return self.choice(makers)()

    def sizes(self, *shapes):
        local = self.choice(shapes)
        return '// global %s local %s\n' % (','.join(str(x * self.pick(1, 1, 2)) for x in local), ','.join(map(str, local)))


class Barrier(Generator):
    """Uniform variables (u*) are written only where all work-items go; barriers stand only there too."""
    names = helpers = 0

    def fresh(self, prefix):
        self.names += 1
        return f'{prefix}{self.names}'

    def uniform(self, depth=2):
        if depth == 0 or self.random() < .3:
            return self.pick(*self.us, *self.us, 'n', f'{self.randrange(9)}u', '(uint)get_group_id(0)', 'COUNT', 'uv.y',
                             f'in[{self.randrange(9)}]', 'ua[u0 & 3]')
        return self.combine(self.uniform, depth)

    def varying(self, depth=2):
        if depth == 0 or self.random() < .3:
            return self.pick(*self.vs, *self.vs, 'LIN', f'(uint)get_local_id({self.pick(0, 0, 1, 2, "u0 % 3")})', 'id',
                             'va[v0 & 3]', 'vv.z', 'p.a', 'p.b[u1 % 3]', '*q', 'un.h[1] + 0u', self.uniform(1))
        return self.combine(self.varying, depth)

    def combine(self, operand, depth):
        a, b, c = (f'({operand(depth - 1)})' for _ in range(3))
        return self.pick(f'{a} + {b}', f'{a} ^ {b}', f'{a} * 3 - {b}', f'{a} / ({b} | 1)', f'{a} >> {b}', f'min({a}, {b})',
                         f'{a} & 1 ? {b} : {c}', f'(uint)({a} & 2 && {b} & 1)', f'{a} % 5')

    def guard(self):
        lid = self.pick('id', 'get_local_id(0)', '(int)get_local_id(0)', '(short)id', '(uchar)(id * 1)', 'LIN')
        bound = self.pick(f'({self.uniform(1)}) % 9', f'(int)(({self.uniform(1)}) % 9) - 2', '0', '1', '3', 'n', 'u0')
        return f'{lid} {self.pick("<", "<", "==", "==", "<=", ">=")} {bound}'

    def block(self, depth, together, jumps):
        us, vs = list(self.us), list(self.vs)
        text = '\n'.join(self.statement(depth, together, jumps) for _ in range(self.randint(1, 3)))
        self.us, self.vs = us, vs
        return '{\n' + text + '\n}'

    def assignment(self, together):
        if together and self.random() < .4:
            target = self.pick('u0', 'u1', 'u2', 'uv.y', 'ua[u1 & 3]')
            return f'{target} {self.pick("=", "+=", "^=")} {self.uniform()};'
        target = self.pick('v0', 'v1', 'v2', 'v0', 'v1', 'v2', 'va[v1 & 3]', 'vv.z', 'vv.xz', 'p.a', 'p.b[v0 % 3]', '*q', 'un.w', 'o[8]')
        return f'{target} {self.pick("=", "+=", "^=")} {self.pick(self.varying, self.uniform)()};'

    def statement(self, depth, together, jumps):
        """`jumps` are the ways out that are allowed here."""
        kind = self.randrange(15 if depth else 7)
        same = together and self.random() < .6
        value = self.uniform if same else self.varying
        inner = jumps if same or not together else []
        if kind == 2 and together:
            return 'SYNC;'
        if kind == 3 and together:
            return f'L[LIN] = {self.varying()}; SYNC; v{self.randrange(3)} += L[({self.varying(1)}) % COUNT]; SYNC;'
        if kind == 4:
            name = self.fresh('r')
            text = f'uint {name} = {value()};'
            (self.us if same else self.vs).append(name)
            return text
        if kind == 5 and jumps:
            return f'if (({(self.uniform if together else self.varying)(1)}) % 3 == 0) {self.choice(jumps)};'
        if kind == 6 and together and self.helpers:
            return f'v{self.randrange(3)} += f{self.randrange(self.helpers)}(o, in, L, {self.uniform(1)}, {self.varying(1)}, p);'
        if kind in (7, 8):
            text = f'if (({value()}) & 1) {self.block(depth - 1, same, inner)}'
            return text + (f' else {self.block(depth - 1, same, inner)}' if kind == 8 else '')
        if kind in (9, 10):
            fence = 'SYNC;' if together else ''
            return f'{fence} if ({self.guard()}) {self.block(depth - 1, False, [] if together else jumps)} {self.pick(fence, fence, "")}'
        if kind in (11, 12):
            i, bound = self.fresh('i'), f'({value(1)}) % 4'
            scope = self.us if same else self.vs
            scope.append(i)
            body = self.block(depth - 1, same, inner + ['break', 'continue'])
            (self.us if same else self.vs).remove(i)
            return self.pick(f'for (uint {i} = 0; {i} < {bound}; {i}++) {body}', f'{{ uint {i} = 0; do {body} while (++{i} < {bound}); }}',
                             f'{{ uint {i} = 0; while (1) {{ if ({i}++ > {bound}) break; {body} }} }}')
        if kind == 13:
            cases = ''.join(f'{label}: {self.block(depth - 1, same, inner + ["break"])} {self.pick("break;", "")}\n'
                            for label in self.sample(['case 0', 'case 1', 'case 2', 'default'], 3))
            return f'switch (({value()}) % 4) {{\n{cases}}}'
        if kind == 14:  # a loop of gotos, with two entries
            i = self.fresh('g')
            a, b = (self.block(depth - 1, same, inner + [f'goto {i}c']) for _ in range(2))
            return f'{{ uint {i} = 0; if (({value(1)}) & 1) goto {i}b; {i}a: {a} {i}b: {b} if (++{i} < 2) goto {i}a; {i}c: ; }}'
        return self.assignment(together)

    def body(self, depth, leave):
        self.us, self.vs = ['u0', 'u1', 'u2'], ['v0', 'v1', 'v2']
        return ('uint id = get_local_id(0), u0 = n, u1 = 1, u2 = 2, v0 = 0, v1 = 5, v2 = x, ua[4] = {1, 2}, va[4] = {3}, w = 7, *q = &w;\n'
                'uint2 uv = 3; uint4 vv = 4; union { uint w; ushort h[2]; } un = {9};\n' +
                '\n'.join(self.statement(depth, True, [leave]) for _ in range(self.randint(2, 6))))

    def program(self):
        text = self.sizes((8,), (19,), (32,), (1,), (5, 3), (9, 2, 2), (1, 4), (2, 1, 3)) + HEAD
        total = 'u0 + 3 * u1 + 5 * u2 + 7 * v0 + 9 * v1 + 11 * v2'
        for i in range(self.randrange(3)):
            text += f'uint f{i}(global uint *o, global const uint *in, local uint *L, uint n, uint x, P p) {{\n{self.body(1, "return v0")}\nreturn {total};\n}}\n'
            self.helpers += 1
        text += f'{KERNEL} {{\nlocal uint L[64]; global uint *o = out + GID * {SLOTS}; uint x = in[GID % 64];\n'
        text += self.body(3, '{ o[9] = v0 + v1; return; }')
        return text + f'\no[0] = {total}; o[1] = w + un.w; o[2] = va[0] ^ va[1] ^ va[2] ^ va[3]; o[3] = vv.x + vv.z; o[4] = p.a + p.b[1];\n}}\n'


class Joins(Barrier):
    """So many barriers under conditions that the kernel is also cut at its joins. Those that no work-item reaches may
    stand anywhere, which makes the joins after them masked."""

    def statement(self, depth, together, jumps):
        if self.random() < .6:
            return super().statement(depth, together, jumps)
        never = self.pick('n == 77', 'in[3] == 77', 'in[GID] == 77')
        if together and self.random() < .6:
            exchange = f'L[LIN] = {self.varying(1)}; SYNC; v{self.randrange(3)} += L[(LIN + 1) % COUNT]; SYNC;'
            return f'if (({self.uniform(1)}) & 1) {{ {self.pick("SYNC;", exchange)} }}'
        return f'if ({never}) {self.pick("SYNC;", "SYNC;", "SYNC;", self.choice(jumps) + ";" if jumps else "SYNC;")}'

    def body(self, depth, leave):
        text = super().body(depth, leave)
        return '\n'.join([text] + [self.statement(depth - 1, True, [leave]) for _ in range(4 * depth)])


class Memory(Generator):
    """Each work-item reads and writes only its own `stride` elements, through two pointers to one buffer."""

    def program(self):
        stride, kind = self.pick(1, 2, 2, 3, 4), self.pick('uint', 'uint', 'ushort', 'uchar', 'ulong')
        def place():
            index = self.pick(*[self.randrange(stride)] * 4, f'n % {stride}', f'(n + 1) % {stride}')
            return f'{self.pick("a", "a", "b")}[i * {stride} + {index}]'
        def value():
            return self.pick(place(), place(), 'x', 'y', f'{self.randrange(99)}u', 'in[i]')
        lines = [self.pick('', '', '', '', f'if ({value()} & 1) ', 'SYNC; ') +
                 f'{self.pick(place(), place(), "x", "y")} = {value()} {self.pick("+", "^", "* 3u +")} {value()};'
                 for _ in range(self.randint(3, 8))]
        return (self.sizes((64,), (37,)) + HEAD + f'{KERNEL} {{\nglobal {kind} *a = (global {kind} *)out, *b = (global {kind} *)alias;\n'
                'size_t i = get_global_id(0); uint x = in[i], y = n;\n' + '\n'.join(lines) + '\nout[2048 + i] = x ^ y;\n}\n')


class Lanes(Generator):
    """u* start out the same in all work-items, l* grow from one to the next, and v* are random. Any may be assigned."""
    loops = 0

    def index(self):
        """Under 2048. Many are consecutive, or nearly so."""
        u = f'({self.value(0, "u")} & 7)'
        return self.pick('g', 'x', f'g + {u}', f'(int)g * 2 + (int){u}', f'1000 - x', f'clamp(x - 3, 0, 20 + (int){u})', u,
                         f'(g + {u}) & 31', f'(g + {u}) % (n * 16)', f'min(g, {u} + 9)', f'(g - 5) + (uint)(size_t)(5 + {u})',
                         f'((size_t)(g - 4) + 4) % 1024', f'((long)(int)(g + 0x7ffffffcu) >> 30) + 2 + g',
                         f'({self.value(1)}) % 2048', '(l0 & 1023)', '(l1 & 1023)')

    def load(self):
        kind = self.pick('uint', 'uint', 'uint', 'uchar', 'ushort', 'ulong')
        width = self.pick(2, 3, 4, 8)
        return self.pick(f'(uint)((global const {kind} *)in)[{self.index()}]', f'in[{self.index()}]',
                         f'(uint)vload{width}({self.index()}, (global const {self.pick("uint", "uchar")} *)in).s{self.randrange(width)}')

    def value(self, depth=2, kinds='ulv'):
        if depth == 0 or self.random() < .25:
            kind = self.choice(kinds)
            if kind == 'v' and self.random() < .5:
                return self.one_of(self.load, lambda: self.pick('a[v0 & 3]', 'a[u0 & 3]', 'w.y', 'w[v1 & 3]', 'as_uint(c)', 'out[g]',
                                                                'as_uchar4(v2).z + 0u', 'as_uint2((ulong)v0 * v1).y'))
            return self.pick(*(f'{kind}{i}' for i in range(3)), f'{self.randrange(9)}u', 'n')
        a, b, c = (f'({self.value(depth - 1, kinds)})' for _ in range(3))
        return self.pick(f'{a} + {b}', f'{a} - {b}', f'{a} ^ {b}', f'{a} * 3', f'{a} >> {b}', f'min({a}, {b})', f'clz({a})',
                         f'{a} & 1 ? {b} : {c}', f'{b} & 3 ? {a} / ({b} & 3) : 1', f'(uint)sqrt((float)({a} & 255) * ({a} & 255) + .5f)')

    def condition(self):
        value = self.value(1, self.pick('u', 'u', 'l', 'ulv', 'v'))
        return self.pick(f'({value}) & 1', f'({value}) % 5 == 0', f'({value}) % 64 < {self.randrange(40)}', f'x < {self.randrange(40)}')

    def assignment(self):
        name = self.pick('u', 'l', 'v', 'v') + str(self.randrange(3))
        own = self.pick('out[g]', 'alias[g]', 'out[1000 - x]', 'out[1024 + g * 3]', '((global uchar *)out)[8192 + g]', 'a[v1 & 3]',
                        'a[u1 & 3]', 'w.xz', 'w[l0 & 3]', 'c.y', '((global uint2 *)out)[2048 + g]', '((global uint3 *)out)[1280 + g]')
        return self.pick(f'{name} += {self.value(1, "u" if name[0] != "v" else "ulv")};', f'{name} = {self.value(2, name[0])};',
                         f'{own} {self.pick("=", "^=")} {self.value()};', 'w = w.wzxy + 1;')

    def block(self, depth, jumps):
        return '{\n' + '\n'.join(self.statement(depth, jumps) for _ in range(self.randint(1, 3))) + '\n}'

    def statement(self, depth, jumps):
        kind = self.randrange(10 if depth else 4)
        if kind < 3:
            return self.assignment()
        if kind == 3:
            return f'if ({self.condition()}) {{ {self.pick("", self.assignment())} {self.choice(jumps)}; }}'
        if kind < 6:
            text = f'if ({self.condition()}) {self.block(depth - 1, jumps)}'
            return text + self.pick('', f' else {self.block(depth - 1, jumps)}')
        if kind == 6:
            cases = ''.join(f'case {i}: {self.pick("", self.block(depth - 1, jumps))} {self.pick(";", "break;")}\n' for i in range(3))
            return f'switch (({self.value(1, self.pick("u", "ulv"))}) % 5) {{ {cases} default: {self.assignment()} }}'
        self.loops += 1
        i, label = f'i{self.loops}', f'after{self.loops}'
        start, limit = self.pick(('0', f'({self.value(1, "u")}) % 5'), ('0', f'({self.value(1)}) % 5'), ('g', 'g + n'), ('g', '9'))
        body = self.block(depth - 1, jumps + ['break', 'continue', f'goto {label}'])
        return (f'{{ uint {i} = {start}, end = {limit}; for (; {i} < end; {i}++) {{ v0 += in[{i}]; {body} }} v1 ^= {i}; '
                f'{label}: v2 += {i}; }}')

    def program(self):
        guard = self.pick('', '', 'if (x >= 29 + (int)n) return;', 'if (g == 0 || n == 9) return;')
        body = '\n'.join(self.statement(3, ['goto end', 'goto end', 'return']) for _ in range(self.randint(1, 3)))
        return (self.sizes((64,), (37,), (24,)) + HEAD + f'{KERNEL} {{\nuint g = get_global_id(0); int x = g; {guard}\n'
                'uint u0 = n, u1 = in[n], u2 = p.b[1], l0 = g, l1 = 2 * g + n, l2 = 5 - g, v0 = in[g], v1 = v0 >> 7, v2 = g * g;\n'
                f'uint a[4] = {self.pick("{0}", "{1, 2, 3, 4}", "{v0, g}")}; uint4 w = v0 + (uint4)(0, 1, 2, 3); uchar4 c = 7;\n{body}\n'
                'end: vstore8((uint8)(u0 ^ u1 * 3 ^ u2 * 5, l0 ^ l1 * 3 ^ l2 * 5, v0, v1, v2, a[n] ^ a[g & 3], w.x ^ w.y * 3 ^ w.z * 5 ^ w.w * 7, '
                'as_uint(c)), g, out + 8192);\n}\n')


class Vector(Generator):
    """Signed arithmetic is done unsigned; floats are kept finite, so no result has a choice of bits."""
    INTEGERS = {'char': 8, 'uchar': 8, 'short': 16, 'ushort': 16, 'int': 32, 'uint': 32, 'long': 64, 'ulong': 64}
    BITS = {**INTEGERS, 'float': 32, 'double': 64}
    WIDTHS = [1, 2, 3, 4, 8, 16]

    def name(self, t, w):
        return t + (str(w) if w > 1 else '')

    def signed(self, t):
        return {8: 'char', 16: 'short', 32: 'int', 64: 'long'}[self.BITS[t]]

    def literal(self, t):
        if t not in self.INTEGERS:
            return f'({t})({self.pick(0.5, 1.5, -2.5, 255.5, -128.75, 65535.5, 2147483648.0, 1e10, 3.0, round(self.uniform(-300, 300), 3))})'
        bits = self.BITS[t]
        return f'({t}){self.pick(0, 1, 3, 2**bits - 1, 2**(bits - 1), 2**(bits - 1) - 1, self.getrandbits(bits), self.getrandbits(bits))}UL'

    def lanes(self, whole, w, distinct):
        if whole != 3 and whole == 2 * w and self.random() < .5:
            return self.pick('.lo', '.hi', '.even', '.odd')
        lanes = self.sample(range(whole), w) if distinct else self.choices(range(whole), k=w)
        return '.' + ''.join('xyzw'[i] for i in lanes) if whole <= 4 and w <= 4 and self.random() < .5 else '.s' + ''.join('%x' % i for i in lanes)

    def place(self, t, w, written):
        fits = [v for v in self.places if v[1] == t and (v[2] >= w if written else v[2] > 1 or w == 1) and (v[3] or not written)]
        if not fits:
            return None
        text, _, whole, _ = self.choice(fits)
        middle = [m for m in self.WIDTHS if max(w, 2) <= m <= whole]
        if middle and self.random() < .3:
            m = self.choice(middle)
            text, whole = text + self.lanes(whole, m, written), m
        return text if whole == w and (w == 1 or self.random() < .5) else text + self.lanes(whole, w, written)

    def vector(self, t, w, part):
        parts, left = [], w
        while left:
            size = self.choice([x for x in self.WIDTHS if x <= left and (x < w or w == 1)])
            parts.append(part(size))
            left -= size
        return f'(({self.name(t, w)})({", ".join(parts)}))'

    def constant(self, t, w):
        return self.vector(t, w, lambda size: self.literal(t) if size == 1 else self.constant(t, size))

    def value(self, t, w, depth):
        if depth == 0:
            return (self.random() < .85 and self.place(t, w, False)) or self.constant(t, w)
        T, S, U = self.name(t, w), self.name(self.signed(t), w), self.name('u' + self.signed(t), w)
        e = lambda t=t, w=w: self.value(t, w, depth - 1)
        other, rounding = self.choice(self.types), self.pick('', '_rte', '_rtz', '_rtp', '_rtn')
        wide = 'ulong' if self.BITS[t] == 64 else 'uint'
        unsigned = lambda: f'as_{U}({e()})' if w > 1 else f'({wide}){e()}'
        compare = lambda t: f'({e(t)} {self.pick("<", ">=", "==", "!=", "&&", "||") if t in self.INTEGERS else self.pick("<", ">=", "!=")} {e(t)})'
        forms = [lambda: self.vector(t, w, lambda size: e(t, size)), lambda: f'{compare(t)} ? {e()} : {e()}',
                 lambda: f'{self.pick("min", "max")}({e()}, {e()})', lambda: f'select({e()}, {e()}, {e(self.signed(t))})',
                 lambda: e(t, 4) + self.lanes(4, w, False)]
        if w not in (1, 3):
            forms.append(lambda: f'shuffle2({e(t, 4)}, {e(t, 4)}, {e("u" + self.signed(t))} & ({U})7)')
        if t in self.INTEGERS:
            back = lambda text: f'as_{T}(({U})({text}))'
            forms += [lambda: back(f'{unsigned()} {self.pick("+", "-", "*")} {unsigned()}'),
                      lambda: f'{e()} {self.pick("&", "|", "^", ">>")} {e(t, self.pick(w, 1))}',
                      lambda: back(f'{unsigned()} << {unsigned()}'), lambda: f'~{e()}',
                      lambda: f'{e()} {self.pick("/", "%")} (({e()} & ({t})63) + ({t})1)',
                      lambda: f'as_{T}(({S}){compare(t)})', lambda: f'as_{T}(({S})!{e()})',
                      lambda: f'{self.pick("add_sat", "sub_sat", "hadd", "rhadd", "mul_hi", "rotate")}({e()}, {e()})',
                      lambda: f'{self.pick("clz", "popcount")}({e()})', lambda: back(f'abs_diff({e()}, {e()})'),
                      lambda: f'{self.pick("bitselect", "mad_sat", "bitselect")}({e()}, {e()}, {e()})',
                      lambda: f'convert_{T}_sat{rounding}({e(other)})', lambda: f'convert_{T}_sat{rounding}({e(self.pick("float", "double"))})',
                      lambda: f'convert_{T}({e(self.choice(list(self.INTEGERS)))})']
        else:
            forms += [lambda: f'clamp({e()} {self.pick("+", "-", "*")} {e(t, self.pick(w, 1))}, ({t})-1e15f, ({t})1e15f)',
                      lambda: f'{self.pick("floor", "ceil", "rint", "trunc", "round", "fabs", "-")}({e()})',
                      lambda: f'convert_{T}{rounding}({e(other)})', lambda: f'convert_{T}({e(other)})']
        return f'(({T})({self.choice(forms)()}))'

    def program(self):
        self.types, self.places = self.sample(list(self.BITS), 3), []
        fields = [(self.choice(self.types), self.choice(self.WIDTHS)) for _ in range(4)]
        init = lambda: '{' + ', '.join(self.constant(*f) for f in fields) + '}'
        members = ' '.join(f'{self.name(*f)} m{i};' for i, f in enumerate(fields))
        text = self.sizes((2,), (4,)) + HEAD + f'typedef struct {self.pick("", "", "__attribute__((packed))")} {{ {members} }} S;\n'
        text += f'constant S C[2] = {{{init()}, {init()}}};\nS pass(char c, S s, S t) {{ s.m1 = t.m1; return s; }}\n'
        text += f'{KERNEL} {{\nlocal S L[4]; uint h = 0, j = in[GID] & 1; S s = {init()}, a[2] = {{C[j], s}}; L[LIN] = C[1];\n'
        text += 'union { S s; char c; } un = {s};\n'
        for owner in ['s', 'a[j]', 'L[LIN]', 'un.s', 'C[j]']:
            self.places += [(f'{owner}.m{i}', t, w, owner != 'C[j]') for i, (t, w) in enumerate(fields)]
        for i in range(5):
            t, w = self.choice(self.types), self.choice(self.WIDTHS)
            text += f'{self.name(t, w)} v{i} = {self.vector(t, w, lambda size: f"({self.name(t, size)})(({t})(int)in[GID + {self.randrange(50)}])")};\n'
            self.places.append((f'v{i}', t, w, True))
        slot = 0
        def record(place, t, w):
            nonlocal slot
            slot += 1
            lanes = [f'r.s{i:x}' for i in range(w)] if w > 1 else ['r']
            bits = lambda x: f'(ulong){x}' if t in self.INTEGERS else f'as_ulong((double){x} + 0.0)'
            return f'{{ {self.name(t, w)} r = {place}; ulong h = 0; ' + ''.join(f'h = h * 31 + {bits(x)}; ' for x in lanes) + f'out[GID * {SLOTS} + {slot}] = h ^ h >> 32; }}\n'
        for _ in range(10):
            t, w = self.choice(self.types), self.choice(self.WIDTHS)
            target = self.place(t, w, True)
            if target:
                text += f'{target} {self.pick("=", "=", "^=", ">>=") if t in self.INTEGERS else "="} {self.value(t, w, self.randint(1, 2))};\n' + record(target, t, w)
            text += self.pick('', '', '', 'SYNC;\n', 's = pass(1, a[j], L[LIN]);\n', 'a[1 - j] = un.s;\n')
        return text + ''.join(record(*p[:3]) for p in self.places) + '}\n'


MODES = {'barrier': Barrier, 'joins': Joins, 'memory': Memory, 'lanes': Lanes, 'vector': Vector}

mode, first, last = sys.argv[1:]
for seed in range(int(first), int(last) + 1):
    Path(f'{mode}-{seed}.cl').write_text(MODES[mode](seed).program())
