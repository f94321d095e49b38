"""Holds the maths that lanes take from libmvec to OpenCL C's "Relative Error as ULPs", on a sample and at the edges."""
# RUN: python3 %s %clef

import math
import random
import struct
import subprocess
import sys
from decimal import Decimal, getcontext
from pathlib import Path

COUNT = 512
getcontext().prec = 40
LN2, LN10 = Decimal(2).ln(), Decimal(10).ln()
# The exact function, the ulps that are allowed, and the range of the sample. The tightest limits are all here.
FUNCTIONS = {
    'exp': (lambda x: x.exp(), 3, (-20, 20)), 'exp2': (lambda x: (x * LN2).exp(), 3, (-20, 20)),
    'exp10': (lambda x: (x * LN10).exp(), 3, (-9, 9)), 'expm1': (lambda x: x.exp() - 1, 3, (-1, 1)),
    'log': (lambda x: x.ln(), 3, (.85, .9)), 'log2': (lambda x: x.ln() / LN2, 3, (.5, 2)),
    'log10': (lambda x: x.log10(), 3, (.5, 2)), 'log1p': (lambda x: (x + 1).ln(), 2, (-.5, 1)),
    'cbrt': (lambda x: (x.ln() / 3).exp(), 2, (1, 8)), 'sinh': (lambda x: (x.exp() - (-x).exp()) / 2, 4, (-9, 9)),
}
EDGES = [0.0, -0.0, math.inf, -math.inf, math.nan, 1.0, -1.0, 1e-40] * 2


def run(kind, code, inputs, *flags):
    rows = ''.join(f'x[i + {n * COUNT}] = {name}(x[i + {n * COUNT}]);\n' for n, name in enumerate(FUNCTIONS))
    Path('k.cl').write_text(f'kernel void k(global {kind} *x) {{ size_t i = get_global_id(0);\n{rows}}}')
    Path('x.bin').write_bytes(struct.pack(f'{len(inputs)}{code}', *inputs))
    subprocess.run([sys.argv[1], 'run', 'k.cl', '--global', str(COUNT), 'x=bytes:x.bin', '--save', 'x=y.npy', *flags],
                   check=True, stdout=subprocess.DEVNULL)
    size = struct.calcsize(code) * len(inputs)
    return struct.unpack(f'{len(inputs)}{code}', Path('y.npy').read_bytes()[-size:])


for kind, code, precision in (('float', 'f', 24), ('double', 'd', 53)):
    random.seed(1)
    inputs = [struct.unpack(code, struct.pack(code, x))[0] for _, _, ends in FUNCTIONS.values()
              for x in EDGES + [random.uniform(*ends) for _ in range(COUNT - len(EDGES))]]
    results, from_libm = run(kind, code, inputs, '--native', '-flanes=always'), run(kind, code, inputs)
    for n, (name, (exact, allowed, _)) in enumerate(FUNCTIONS.items()):
        for i in range(n * COUNT, (n + 1) * COUNT):
            x, y = inputs[i], results[i]
            if i % COUNT >= len(EDGES):
                wanted = exact(Decimal(x))
                ulp = Decimal(2) ** (math.frexp(wanted)[1] - precision)
                assert abs(Decimal(y) - wanted) <= allowed * ulp, (kind, name, x, y)
            elif from_libm[i] == 0 or not math.isfinite(from_libm[i]):
                assert repr(y) == repr(from_libm[i]), (kind, name, x, y)
