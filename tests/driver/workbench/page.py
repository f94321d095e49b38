"""The page of `clef show`, used in headless Chromium with the mouse and the keyboard."""
# RUN: python3 -B %s %clef %root

import re
import subprocess
from pathlib import Path

from showing import CLEF, ROOT, expect, explanation, lit, run, show


def pointing(browser):
    show(browser, ROOT / "examples/histogram.cl")
    browser.point("#source span", "clamp")
    assert lit(browser, "source") == "clamp"
    expect(lit(browser, "tokens"), "builtin", "clamp")
    expect(lit(browser, "tree"), "builtin clamp float4")
    expect(lit(browser, "ir"), "call", "@_Z5clampDv4_fff")
    expect(lit(browser, "ir", "near"), "getelementptr")
    expect(lit(browser, "graph"), "loop.body")
    expect(explanation(browser), "gentype clamp(gentype, sgentype, sgentype)", "bound to float4")

    browser.point("#ir .row", "fptosi")
    expect(lit(browser, "tree"), "convert number int")
    expect(explanation(browser), "an implicit conversion: float is converted to int")
    browser.point("#graph .block", "i < count")
    assert lit(browser, "source") == "<"
    expect(lit(browser, "ir"), "loop:", "icmp ult", "br i1")
    browser.point("#tokens .row", "count")
    assert lit(browser, "source") == "count"
    browser.point("#tree .row", "compare <", click=True)
    browser.point("#source span", "clamp")
    assert lit(browser, "source") == "<", "a click holds"


def graph(browser):
    show(browser, ROOT / "examples/histogram.cl")
    assert len(browser.texts("#graph .block")) == 7 and len(browser.texts("#graph .arrow.back")) == 1
    assert sorted(browser.texts("#graph svg > text")) == ["F", "F", "T", "T"]
    assert browser.evaluate("""{
        const boxes = [...document.querySelectorAll("#graph rect")].map(box => box.getBoundingClientRect());
        boxes.every(a => boxes.every(b =>
            a === b || a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top)) }""")


def keyboard(browser):
    show(browser, b"int first(int a) {\n  return a + 1L;\n}\nint second(void) { return 2; }\n")
    browser.press("1", "ArrowDown", "ArrowDown", "ArrowRight")
    assert lit(browser, "source") == "a"
    expect(lit(browser, "ir"), "load", "sext")
    browser.press("u", "u", "u")
    expect(explanation(browser), "a + 1L", "int and long have the common type long")
    browser.press("2", "Home", "ArrowLeft", "ArrowDown")
    assert lit(browser, "source") == "second" and browser.evaluate("byId('function').value") == "second"
    browser.press("6", "ArrowLeft")
    assert browser.evaluate("byId('function').value") == "first"
    browser.press("3", "/", *"trunc", "Enter", "Escape")
    expect(explanation(browser), "long is converted to int")
    browser.press("Escape")
    assert lit(browser, "ir") == ""


def themes(browser):
    def brightness():
        return int(browser.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0])

    show(browser, b"", scheme="dark")
    assert brightness() < 50
    browser.press("t")
    assert brightness() > 200
    show(browser, b"", scheme="dark")
    assert brightness() > 200, "the choice outlasts a reload"


def errors(browser):
    show(browser, b'int f(int a) {\n  int b = a * 2\n  return c;\n}\n#include "missing.h"\n', status=1)
    assert len(browser.texts("#messages li")) == 3 and "c" in browser.texts("#source .has-error")
    expect(browser.texts("#ir")[0], "There is no IR")
    browser.point("#source span", "*")
    expect(lit(browser, "tree"), "arithmetic * int")
    browser.press("m", "m")
    expect(explanation(browser), "error")
    assert lit(browser, "source") == "c"


def text_stays_text(browser):
    markup = b"</script><!-- <script>document.title = 1</script><img src=x>"
    Path("<b>.h").write_bytes(b"#define TWICE(x) ((x) + (x))\nint in_header;\n")
    show(browser, b'#include "<b>.h"\n/* \xf0\x9f\x98\x80 \xc3\xa9 \xff\xfe \0 */ constant char text[] = "' + markup +
         b'";\nint f(int n) { return TWICE(n); }\n', "-w", "-cl-std=CL2.0")
    expect(browser.texts("#source")[0], markup.decode(), "\U0001f600 é", "<b>.h", "in_header")
    assert browser.evaluate("document.title").startswith("k.cl") and browser.texts("img, .frame b") == []
    browser.point("#tree .row", "variable text")
    assert lit(browser, "source") == "text"
    browser.point("#source span", "TWICE")
    expect(explanation(browser), "the operator +", "written in TWICE")


def large_files(browser):
    functions = "".join(f"int f{n}(int a) {{\n  while (a > {n})\n    a /= 2;\n  return a;\n}}\n" for n in range(400))
    chain = "".join(f"if (a == {n}) a++; else " for n in range(600))
    show(browser, f"{functions}int g(int a) {{ {chain};\nreturn a{' + a' * 5000}; }}".encode())
    browser.press("2", "End")
    assert browser.evaluate("byId('function').value") == "g" and len(browser.texts("#graph .block")) > 1200
    browser.press("1", "/", *"a > 399", "Enter")
    expect(lit(browser, "tree"), "symbol a")
    assert browser.evaluate("byId('function').value") == "f399"
    assert len(browser.texts(".row")) < 300, "only the rows in view are made"


def rows(browser, change):
    return [text.strip() for text in browser.texts(f"#ir .row.{change}")]


def step(browser):
    return browser.texts("#step")[0]


def parents_in_picture(browser):
    """For each block's label, that of the block from which a drawn edge comes to it."""
    return browser.evaluate("""{
        const blocks = [...document.querySelectorAll("#graph .block")];
        const labelAt = ({x, y}) => blocks.find(block => {
            const {e, f} = block.transform.baseVal[0].matrix;
            return Math.abs(x - e) <= block.firstChild.width.baseVal.value / 2 && f - 8 <= y && y <= f + 38;
        }).children[1].textContent;
        Object.fromEntries([...document.querySelectorAll("#graph .edge")].map(edge =>
            [labelAt(edge.getPointAtLength(edge.getTotalLength())), labelAt(edge.getPointAtLength(0))])) }""")


def dominator_tree(browser):
    show(browser, b"void g(void);\nvoid f(int a) { if (a) goto left; goto right;\n"
                  b"left: g(); goto join; right: g(); join: g(); if (a) goto join; }")
    assert browser.evaluate("byId('passes').hidden")
    browser.press("n", "g")
    parents = parents_in_picture(browser)
    assert parents["join"] == "entry" and parents["left"] == "if.then" and "entry" not in parents, parents
    assert len(browser.texts("#graph .edge")) == len(browser.texts("#graph .block")) - 1
    browser.point("#graph .detail", "right")
    expect(lit(browser, "ir"), "right:", "call")
    browser.press("g")
    assert len(browser.texts("#graph .arrow.back")) == 1


def stepping(browser):
    show(browser, b"int f(int a, int b) {\n  if (a) b = b * 3;\n  return b + 1;\n}\n", "-O2")
    expect(step(browser), "unoptimised")
    unoptimised = browser.texts("#ir .row")
    [product] = [text.split()[0] for text in unoptimised if " mul " in text]
    browser.press("n")
    expect(step(browser), "ssa: turn variables into values", "1 added")
    [phi] = rows(browser, "added")
    expect(phi, "= phi i32", f"[ {product}, %if.then ]")
    assert f"{product} = mul nsw i32 %b, 3" in rows(browser, "changed"), "a value keeps its number"
    assert rows(browser, "removed") == [text.strip() for text in unoptimised if re.search("alloca|load|store", text)]
    browser.point("#ir .row", " mul ")
    assert lit(browser, "source") == "*"
    expect(explanation(browser), f"before  {product} = mul nsw i32 %")
    browser.point("#stepper button", "Next", click=True)
    expect(step(browser), "inline", "no change")
    assert rows(browser, "removed") == [] and len(browser.texts("#graph .block")) == 3
    browser.point("#steps button", "simplify-cfg", click=True)
    expect(rows(browser, "added")[0], "select")
    assert "if.then:" in rows(browser, "removed") and len(browser.texts("#graph .block")) == 1
    browser.point("#remarks button", "turned this branch into straight code", click=True)
    expect(explanation(browser), "remark")
    browser.press("p")
    assert len(browser.texts("#graph .block")) == 3 and browser.texts("#remarks li") == []
    browser.press("N", "n", "P", "p")
    assert browser.texts("#ir .row") == unoptimised


def moving_and_removing(browser):
    show(browser, b"static int twice(int x) { return x + x; }\n"
                  b"void f(global int *p, int n, int m) { for (int i = 0; i < n; i++) p[i] = twice(m); }\n", "-O2")
    assert browser.evaluate("byId('stepped-function').value") == "f"
    browser.point("#steps button", "inline", click=True)
    expect(browser.texts("#remarks li")[0], "2:", "inlined 'twice' into 'f'")
    expect(rows(browser, "removed")[0], "call", "@twice")
    browser.point("#steps button", "licm", click=True)
    assert len(rows(browser, "moved")) == 1 and "%m" in rows(browser, "moved")[0] and rows(browser, "added") == []
    browser.press("6", "ArrowRight")
    browser.point("#steps button", "dead-globals", click=True)
    expect(rows(browser, "removed")[0], "define", "@twice")
    expect(browser.texts("#graph")[0], "has been removed")
    browser.press("g", "6", "ArrowDown", "ArrowLeft", "ArrowRight", "p")
    assert len(browser.texts("#graph .block")) == 1


def functions_in(lines):
    """The definitions, with each name and number of a value, group or node replaced by the order of its first use."""
    found = []
    for body in re.findall(r"^define .*?^}", "\n".join(filter(None, lines)), re.M | re.S):
        names = {}
        body = re.sub(r"^([\w.]+):", r"%\1:", body, flags=re.M)
        found.append(re.sub(r"%[\w.]+|[#!]\d+", lambda name: f"%{names.setdefault(name[0], len(names))}", body))
    return found


def assert_ends_as_compiled(browser, source, *flags):
    last = browser.evaluate("""{
        const model = new Model(JSON.parse(byId("data").textContent));
        for (const each of model.functions) each.goTo(each.steps.length - 1);
        model.joinIr();
        model.irRows.filter(row => row.change !== "removed").map(row => row.text) }""")
    compiled = subprocess.check_output([CLEF, "-fno-discard-value-names", source, *flags])
    assert functions_in(last) == functions_in(compiled.decode().split("\n")) != []


def last_step_is_the_output(browser):
    Path("mixed.cl").write_text("""
        __attribute__((noinline)) static int pick(int unused, int a) {
            switch (a) { case 1: return 7; case 2: a *= 3; default: return a; }
            return unused;
        }
        __attribute__((optnone)) int left_alone(int a) { return a; }
        kernel void k(global int *p) {
            struct { int a[3]; } s;
            for (int i = 0; i < 3; i++) s.a[i] = pick(i, p[i]);
            *p = s.a[0] + s.a[2] + left_alone(1);
        }""")
    for source, *flags in (("mixed.cl", "-O2"), ("mixed.cl", "-O3", "-g"), (ROOT / "examples/histogram.cl", "-Os")):
        show(browser, source, *flags)
        assert_ends_as_compiled(browser, source, *flags)


def too_many_changes(browser):
    body = "p[i] = p[i] * 3 + 1; " * 4
    loop = f"_Pragma(\"unroll\") for (int i = 0; i < 800; i++) {{ {body} }}"
    unrolled = "".join(f"void f{n}(global int *p) {{ {loop} }}\n" for n in range(8))
    plain = f"void plain(global int *p, int i) {{ {body * 150} }}\n"  # a larger module may be copied more
    show(browser, f"{unrolled}{plain}int last(int a) {{ return a; }}".encode(), "-O2")
    browser.press("6", "/", *"last", "Enter", "Escape", "n")
    expect(step(browser), "remaining passes", "stopped recording single passes after 100,000 changes")
    assert rows(browser, "changed") == ["ret i32 %a"]
    assert_ends_as_compiled(browser, "k.cl", "-O2")


def names_stay_text(browser):
    show(browser, b'static int f(int a) __asm__("</script><img src=x>");\nstatic int f(int a) { return a; }\n'
                  b"int g(int a) { return f(a); }", "-O1")
    browser.point("#steps button", "inline", click=True)
    expect(browser.texts("#remarks")[0], "</script><img src=x>")
    assert browser.evaluate("byId('stepped-function').lastChild.title") == "</script><img src=x>"
    assert browser.texts("img") == []


run(pointing, graph, keyboard, themes, errors, text_stays_text, large_files, dominator_tree, stepping,
    moving_and_removing, last_step_is_the_output, too_many_changes, names_stay_text)
