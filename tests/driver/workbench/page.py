"""The page of `clef show`, used in headless Chromium with the mouse and the keyboard."""
# RUN: python3 -B %s %clef %root

import subprocess
import sys
from pathlib import Path

from browser import Browser

CLEF, ROOT = sys.argv[1], Path(sys.argv[2])


def show(browser, source, *flags, status=0, scheme="light"):
    if isinstance(source, bytes):
        Path("k.cl").write_bytes(source)
        source = "k.cl"
    Path("page.html").unlink(missing_ok=True)
    result = subprocess.run([CLEF, "show", source, "-o", "page.html", *flags], capture_output=True)
    assert result.returncode == status, result
    browser.open("page.html", scheme)
    assert len(browser.requests) == 1, browser.requests


def lit(browser, pane, light="exact"):
    return "|".join(browser.texts(f"#{pane} .{light}"))


def expect(text, *parts):
    assert all(part in text for part in parts), (text, parts)


def explanation(browser):
    return browser.texts("#explanation")[0]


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
    assert browser.evaluate("document.title").startswith("k.cl") and browser.texts("img, main b") == []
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
    expect(lit(browser, "tree"), "while")
    assert browser.evaluate("byId('function').value") == "f399"
    assert len(browser.texts(".row")) < 300, "only the rows in view are made"


with Browser() as chromium:
    for check in (pointing, graph, keyboard, themes, errors, text_stays_text, large_files):
        check(chromium)
        assert chromium.problems == [], (check.__name__, chromium.problems)
