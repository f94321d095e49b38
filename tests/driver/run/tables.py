# tests/driver/run/tables.py: `file:` reads numbers as spreadsheets save them, or says at which line it cannot.
# RUN: python3 %s %clef
import subprocess
import sys
from pathlib import Path

SAME = "1.5 2 3 4.25"
READ = [
    ("1.5,2\n3,4.25\n", SAME), ("1.5 2\n  3   4.25", SAME), ("1.5, 2,\n3, 4.25\n", SAME), ("1.5\n2\n3\n4.25\n\n\n", SAME),
    ('\ufeffleft,right\r\n"1.5",2\r\n\r\n3,4.25\r\n', SAME), ("1,5;2\n3;4,25\n", SAME), ("1.5;2\n3;4.25\n", SAME),
    ("1.5\t2\n3\t4.25\n", SAME), ("a\tb\n1,5\t2\n3\t4,25\n", SAME), ('"1,5",2\n3,"4,25"\n', SAME), ("1.5|2\n3|4.25", SAME),
    ("Results of 2024,\n,\nleft,right\n1.5,2\n,\n3,4.25\n", SAME), ("sep=;\n1,5\n2\n3\n4,25\n", SAME),
    (',"left\n(2 m)",right,\n,1.5,2,\n,3,4.25,\n', SAME), ("# made by numpy\n1.5 2\n# more\n3 4.25\n", SAME),
    ("Größe;温度\n1,5;2\n3;4,25\n", SAME), ("1.5\n\n2\n\n3\n\n4.25\n\n", SAME), ("1.5,\t2\n\t3,\t4.25\n", SAME),
    ("1,2\n3,4\n", "1 2 3 4"), ("1,2,3\n4,5\n6\n", "1 2 3 4 5 6"), ("1,234;5\n", "1.234 5"), ("nan,inf\n", "nan inf"),
    ("1.234,5;\u22122\n", "1234.5 -2"), ('"1,234.5",2\n', "1234.5 2"), ("1\u00a0234,5;1 000\n", "1234.5 1000"),
    ("1.00000005960464477539062500000000001\n", "1.0000001"),
    ("x\n\n1.5\n\n2\n\n3\n\n4.25\n\n", SAME), ("\n\n1.5\n2\n3\n4.25\n", SAME), ("Run of May\nx\n1.5\n2\n3\n4.25\n", SAME),
    ("t,d\n(s),(m)\n1.5,2\n3,4.25\n", SAME), ("Author,Ann\n\nx,y\n1.5,2\n3,4.25\n", SAME), ("x, y\n1, 2\n", "1 2"),
    ("Results, final\nx,y\n1.5,2\n3,4.25\n", SAME), ('"Price, net",n\n1,5\n2,5\n', "1 5 2 5"), ("Price, net\n1\n2\n", "1 2"),
    ('sep=;\n"Price, net"\n1,5\n2\n3\n4,25\n', SAME),
]
REFUSED = [
    ("1,2,3\n4,,6\n", 2, "cell 2 of this row is empty"), ("1,2,3\n4,5,\n", 2, "cell 3 of"), ("1;2\n;4\n", 2, "cell 1 of"),
    ("1\t\t3\n", 1, "cell 2 of"), (",1,2\n", 1, "cell 1 of"), ("1\n2\n\n4\n", 3, "cell 1 of"), ('1\n""\n3\n', 2, "cell 1 of"),
    ("a,b\n1,\n2,\n", 2, "cell 2 of"), ("a,b,c\n1,2\n", 2, "has 2 cells, but the header has 3"),
    ("a,b\n1,5,2\n", 2, "has 3 cells, but the header has 2"), ("1,2\n3,x\n", 2, "'x' is no number"),
    ("N/A\n1\n", 1, "'N/A' is no number"), ("#DIV/0!\n1\n", 1, "no number"), ("€5\n1\n", 1, "no number"),
    ("1\n1e50\n", 2, "1e50 is too large"), ('1,"2\n3,4\n', 1, "not closed"), ("1,2\nTotal,3\n", 2, "no number"),
    ("x,2\n3,4\n", 1, "header or data"), ("ann,1\nbob,2\n", 2, "column of labels"), (",a,b\n0,1,2\n1,3,4\n", 1, "without a name"),
    ("x\n1,5\n2,25\n", 2, "two columns"), ("1,5\n2\n4,25\n", 2, "two columns"), ("1,5\n2,05\n", 2, "two columns"),
    ("1,5\t2\n", 1, "between tabs"), ("1.234;5\n", 1, "thousands"), ('"1,234",5\n', 1, "thousands"),
    ("v\n\n2\n3\n", 2, "cell 1 of"), ("v\nabout 1.5\n2\n", 2, "header or data"), ("v\n\uff11\n2\n", 2, "no number"),
    ("1 234,5\n", 1, "thousands"), ("1,5;2\n3;4.25\n", 2, "decimal point"),
    ("x\n1\n\n2\n\n3\n", 3, "cell 1 of"), ('x\n1\n""\n2\n""\n3\n', 3, "cell 1 of"), ('""\n1\n2\n3\n', 1, "cell 1 of"),
    ('x\n1\n2\n""\n', 4, "cell 1 of"), ("1\n\n2\n\n3\n", 2, "cell 1 of"), ("x\n\n1\n\n\n2\n\n", 2, "cell 1 of"),
    ("a\tb\n\t1\n\t2\n", 2, "cell 1 of"), ("a;b\n1\n2\n", 2, "the header has 2"),
    ('"Price, net"\n1,5\n2,5\n', 2, "two columns"), ("Price (net, EUR)\n1,5\n2,5\n", 2, "two columns"),
    ("Err:502\n1\n2\n", 1, "'Err:502' is no number"), ("Sum of May\nFehler:502\n1\n", 2, "no number"),
    ("a,b\nerror,error\n1,2\n", 2, "second row of words"), ("a,b\nlost,\nlost,\n1,2\n", 2, "second row of words"),
    ("x\nerror\n1\n", 2, "second row of words"), ("missing,missing\n1,2\n", 1, "no number"),
]

Path("k.cl").write_text("kernel void k(global float *x) {}")


def run(contents):
    Path("a.csv").write_bytes(contents)
    return subprocess.run([sys.argv[1], "run", "k.cl", "x=file:a.csv"], capture_output=True, text=True)


faults = []
for contents, numbers in [(text.encode(), numbers) for text, numbers in READ] + [("a\tb\r\n1\t2\r\n".encode("utf-16"), "1 2")]:
    done = run(contents)
    if done.stdout != f"x = {numbers}\n":
        faults.append(f"{contents} gives {done.stdout}{done.stderr}")
for text, line, words in REFUSED:
    done = run(text.encode())
    if done.returncode != 1 or not done.stderr.startswith(f"a.csv:{line}:") or words not in done.stderr:
        faults.append(f"{text!r} gives {done.stdout}{done.stderr}")
sys.exit("\n".join(faults) or 0)
