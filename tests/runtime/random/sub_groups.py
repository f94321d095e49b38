# tests/runtime/random/sub_groups.py: kernels whose sub-groups and work-items go different ways give what a model does.
# RUN: cc $SANITIZE %S/host.c -lOpenCL -o host; python3 -B %s 1 12 > expected
# RUN: export OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so; \
# RUN:     ./host '-w -cl-std=CL3.0' $(cut -d' ' -f1 expected) | diff expected -
# RUN: export OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so; python3 -B %s 1 40 > expected; \
# RUN:     CLEF_CHECK=1 ./host '-w -cl-std=CL3.0' $(cut -d' ' -f1 expected) 2>&1 | diff expected -
"""sub_groups.py FIRST LAST: writes SEED.cl for each seed, and prints what host.c should.

The model knows nothing of clef's schedule. It runs each statement for a set of work-items at once, as a GPU does with
its masks. So an expression is its text and a function from that set to each one's value, and a statement is its text
and a function from that set to those that come to its end.
"""

import math
import operator
import random
import sys
from functools import reduce
from pathlib import Path

SIZE, WORD, WORDS = 16, 2 ** 32 - 1, 32768
SHAPES = [(5,), (16,), (23,), (40,), (64,), (7, 5), (3, 4, 3)]
# Who is sure to run a statement together, or to agree on a value.
GROUP, SUB_GROUP, SOME = range(3)
OPERATORS = {'add': (operator.add, 0), 'mul': (operator.mul, 1), 'min': (min, WORD), 'max': (max, 0),
             'and': (operator.and_, WORD), 'or': (operator.or_, 0), 'xor': (operator.xor, 0)}
HEAD = '''#define ID ((uint)get_local_linear_id())
#define LANE get_sub_group_local_id()
#define COUNT ((uint)(get_local_size(0) * get_local_size(1) * get_local_size(2)))
uint mixed(uint a, uint b) { uint x = (a ^ b) * 2654435761u + b; return x ^ x >> 15; }
'''
PARAMETERS = 'local uint *tile, local atomic_uint *zero, uint n'


def mixed(a, b):
    x = ((a ^ b) * 2654435761 + b) & WORD
    return x ^ x >> 15


def peers(item, items):
    return sorted(other for other in items if other // SIZE == item // SIZE)


class Jumps:
    """Collects those that leave a loop, a turn of one, a switch or a function. All within `level` leave together."""

    def __init__(self, word, level):
        self.word, self.level, self.items = word, level, set()

    def take(self):
        items, self.items = self.items, set()
        return items


class Generator(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.shape = self.choice(SHAPES)
        self.count = math.prod(self.shape)
        self.x = {item: item for item in range(self.count)}  # the one variable, of each work-item
        self.helpers, self.budget, self.polls, self.wants_chain = [], 22, seed % 4 == 0, seed % 5 == 2

    def value(self, level, counters):
        """A number on which all within `level` agree."""
        salt = self.randrange(1000)
        text, get = self.choice([[('n', lambda item: 3)], [('get_sub_group_id()', lambda item: item // SIZE)],
                                 [('x', lambda item: self.x[item]), ('LANE', lambda item: item % SIZE)]][level])
        names = ''.join(' + ' + name for name, _ in counters)
        return f'mixed({text}{names}, {salt})', lambda items: {
            item: mixed((get(item) + sum(counter[0] for _, counter in counters)) & WORD, salt) for item in items}

    def collective(self, level):
        def across(text, work):
            return text, lambda items: {item: work(item, peers(item, items)) & WORD for item in items}

        def combined(text, name, keep):
            combine, identity = OPERATORS[name]
            return across(text, lambda item, active: reduce(
                combine, [self.x[other] for other in active if keep(other, item)], identity))

        kind, keep = self.choice([('reduce', lambda a, b: True), ('scan_inclusive', operator.le),
                                  ('scan_exclusive', operator.lt)])
        name, plain, cluster = self.choice(list(OPERATORS)), self.choice(['add', 'min', 'max']), self.choice([1, 2, 4])
        choices = [
            combined(f'sub_group_non_uniform_{kind}_{name}(x)', name, keep),
            combined(f'sub_group_clustered_reduce_{name}(x, {cluster})', name, lambda a, b: a // cluster == b // cluster),
            across('sub_group_ballot(1).x', lambda item, active: sum(1 << other % SIZE for other in active)),
            across('sub_group_ballot(x & 1).x', lambda item, active: sum(self.x[o] % 2 << o % SIZE for o in active)),
            across('sub_group_elect()', lambda item, active: item == active[0]),
            across('sub_group_broadcast_first(x)', lambda item, active: self.x[active[0]]),
            across('sub_group_non_uniform_all_equal(x & 1)', lambda item, active: len({self.x[o] % 2 for o in active}) == 1),
            across('sub_group_shuffle(x, sub_group_ballot_find_msb(sub_group_ballot(1)))',
                   lambda item, active: self.x[active[-1]])]
        if level != SOME:
            choices += 2 * [
                combined(f'sub_group_{kind}_{plain}(x)', plain, keep),
                across('sub_group_any(x % 8 == 0)', lambda item, active: any(self.x[o] % 8 == 0 for o in active)),
                across('sub_group_broadcast((uint3)(1, 2, x), get_sub_group_size() - 1).z',
                       lambda item, active: self.x[active[-1]])]
        return self.choice(choices)

    def condition(self, level, counters):
        """Its text, a function that gives those for which it holds, and who is then together."""
        own = self.choice([GROUP, SUB_GROUP, SUB_GROUP, SOME, SOME, SOME])
        text, get = self.value(own, counters)
        limit = self.choice([1, 2, 3])

        def holds(items):
            return {item for item, value in get(items).items() if value % 4 < limit}

        if self.random() < 0.8:
            return f'{text} % 4 < {limit}', holds, max(level, own)
        more, get_more = self.collective(max(level, own))
        return f'{text} % 4 < {limit} && {more} % 3 != 1', lambda items: {
            item for item, value in get_more(holds(items)).items() if value % 3 != 1}, SOME

    def assignment(self, text, get):
        def run(items):
            self.x.update({item: mixed(self.x[item], value) for item, value in get(items).items()})
            return items
        return f'x = mixed(x, {text});', run

    def exchange(self, level):
        """Each takes its neighbour's x, through local memory."""
        width = SIZE if level == SUB_GROUP else self.count
        wait = 'sub_group_barrier' if level == SUB_GROUP else 'barrier'
        source = 'ID - LANE + (LANE + 1) % get_sub_group_size()' if level == SUB_GROUP else '(ID + 1) % COUNT'
        text, run = self.assignment(f'tile[{source}]', lambda items: {
            item: self.x[item + 1 if (item + 1) % width and item + 1 < self.count else item - item % width]
            for item in items})
        before = '' if level == SUB_GROUP else 'barrier(CLK_LOCAL_MEM_FENCE); '
        return f'{before}tile[ID] = x; {wait}(CLK_LOCAL_MEM_FENCE); {text} {wait}(CLK_LOCAL_MEM_FENCE);', run

    def branch(self, level, counters, jumps):
        text, holds, inner = self.condition(level, counters)
        yes, run_yes = self.block(inner, counters, jumps, may_leave=inner)
        no, run_no = self.block(inner, counters, jumps) if self.random() < 0.5 else ('', lambda items: items)

        def run(items):
            chosen = holds(items)
            return run_yes(chosen) | run_no(items - chosen)
        return f'if ({text}) {yes}' + (f' else {no}' if no else ''), run

    def loop(self, level, counters, jumps):
        inner = max(level, self.choice([GROUP, SUB_GROUP, SOME, SOME]))
        limit, get_limit = self.value(self.randint(GROUP, inner), counters)
        name, counter = f'i{len(counters)}', [0]
        leave, again = Jumps('break', inner), Jumps('continue', inner)
        outer = [jump for jump in jumps if jump.word == 'return']
        body, run_body = self.block(inner, counters + [(name, counter)], outer + [leave, again])
        form = self.choice(['for', 'do', 'endless'])
        last, run_last = self.assignment(*self.collective(inner)) if form == 'endless' else ('', lambda items: items)

        def run(items):
            limits, done, counter[0] = get_limit(items), set(), 0
            while items:
                if form != 'do' or counter[0] > 0:
                    ended = {item for item in items if counter[0] >= limits[item] % 4}
                    done, items = done | run_last(ended), items - ended
                items = run_body(items) | again.take()
                counter[0] += 1
            return done | leave.take()

        start = f'uint {name} = 0, {name}_end = {limit} % 4;'
        return {'for': f'for ({start} {name} < {name}_end; {name}++) {body}',
                'do': f'{{ {start} do {body} while (++{name} < {name}_end); }}',
                'endless': f'for ({start}; {name}++) {{ if ({name} >= {name}_end) {{ {last} break; }} {body} }}'}[form], run

    def switch(self, level, counters, jumps):
        own = self.choice([SUB_GROUP, SOME])
        text, get = self.value(own, counters)
        leave = Jumps('break', max(level, own))
        outer = [jump for jump in jumps if jump.word != 'break']
        cases = [self.block(leave.level, counters, outer + [leave], may_leave=leave.level) for _ in range(3)]

        def run(items):
            values, falling = get(items), set()
            for number, (_, run_case) in enumerate(cases):
                falling = run_case(falling | {item for item in items if values[item] % 4 == number})
            return falling | leave.take() | {item for item in items if values[item] % 4 == 3}
        return f'switch ({text} % 4) {{ ' + ' '.join(f'case {i}: {case}' for i, (case, _) in enumerate(cases)) + ' }', run

    def call(self, level, counters, jumps):
        leave = Jumps('return', max(level, self.choice([GROUP, SOME])))
        body, run_body = self.block(leave.level, [], [leave])
        name = f'helper{len(self.helpers)}'
        self.helpers.append(f'uint {name}(uint x, {PARAMETERS}) {{ {body} return x; }}\n')
        calls = self.choice([1, 1, 2])
        return calls * f'x = {name}(x, tile, zero, n); ', lambda items: reduce(
            lambda left, _: run_body(left) | leave.take(), range(calls), items)

    def chain(self, level, counters, jumps):
        """Many calls under conditions, and much code after them. The passes then cut the kernel where paths meet."""
        self.wants_chain, self.budget = False, 0
        parts = [self.branch(level, counters, []) for _ in range(10)]
        return self.sequence(parts + 100 * [self.assignment('LANE', lambda items: {item: item % SIZE for item in items})])

    def statement(self, level, counters, jumps):
        self.budget -= 1
        chance = self.random()
        if self.wants_chain and self.budget < 18:
            return self.chain(level, counters, jumps)
        if self.budget > 0 and chance < 0.55:
            makers = [self.branch] * 4 + [self.loop] * 3 * (len(counters) < 3) + [self.switch, self.call]
            return self.choice(makers)(level, counters, jumps)
        if chance > 0.85 and level != SOME:
            return self.exchange(self.randint(level, SUB_GROUP))
        if chance > 0.8 and self.polls:
            return self.assignment('atomic_load(zero)', lambda items: dict.fromkeys(items, 0))
        return self.assignment(*(self.value(SOME, counters) if chance < 0.1 else self.collective(level)))

    def block(self, level, counters, jumps, may_leave=None, length=None):
        parts = [self.statement(level, counters, jumps) for _ in range(length or self.randint(1, 2))]
        allowed = [jump for jump in jumps if may_leave is not None and may_leave <= jump.level]
        if allowed and self.random() < 0.6:
            jump = self.choice(allowed)
            parts.append(('return x;' if jump.word == 'return' else jump.word + ';',
                          lambda items: jump.items.update(items) or set()))
        return self.sequence(parts)

    @staticmethod
    def sequence(parts):
        return '{\n' + '\n'.join(text for text, _ in parts) + '\n}', lambda items: reduce(
            lambda left, part: part[1](left), parts, items)

    def kernel(self):
        body, run = self.block(GROUP, [], [], length=6)
        run(set(self.x))
        sizes = ','.join(map(str, self.shape))
        return f'''// global {sizes} local {sizes}
{HEAD}typedef struct {{ uint a[4]; }} P;
{''.join(self.helpers)}kernel void k(global uint *out, global uint *alias, global const uint *in, uint n, P p) {{
local uint tile[{self.count}];
local atomic_uint storage;
local atomic_uint *zero = &storage;
uint x = ID;
if (ID == 0) atomic_init(zero, 0);
barrier(CLK_LOCAL_MEM_FENCE);
{body}
out[ID] = x;
}}
'''


def hash_of_buffer(values):
    state, result = 1, 0
    for i in range(WORDS):
        state = (state * 1664525 + 1013904223) & WORD
        result = (result * 1000003 + values.get(i, state ^ state >> 15)) % 2 ** 64
    return result


for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
    generator = Generator(seed)
    Path(f'{seed}.cl').write_text(generator.kernel())
    print(f'{seed}.cl {hash_of_buffer(generator.x):x}')
