"""What the tests of the page share. Their arguments are the compiler and the root of the tree."""

import subprocess
import sys
from pathlib import Path

from browser import Browser

CLEF, ROOT = sys.argv[1], Path(sys.argv[2])


def show(browser, source, *flags, status=0, scheme="light", name="k.cl"):
    if isinstance(source, bytes):
        Path(name).write_bytes(source)
        source = name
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


def run(*checks):
    """All in one browser, which is slow to start."""
    with Browser() as chromium:
        for check in checks:
            check(chromium)
            assert chromium.problems == [], (check.__name__, chromium.problems)
