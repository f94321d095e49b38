"""Draws the rows that `make bench` prints as an SVG chart: python3 bench/chart.py < rows > chart.svg"""

import html
import math
import re
import sys

ROW = re.compile(r"(\w+) +(\S+) +([\d.]+) ms.*?Clang +([\d.]+) ms")
LEFT, DECADE, TOP, STEP = 230, 110, 50, 20
TICKS = (0.1, 1, 10, 100, 1000)


def position(milliseconds: float) -> float:
    return round(LEFT + DECADE * math.log10(max(milliseconds, TICKS[0]) / TICKS[0]), 1)


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{html.escape(words)}</text>'


def main() -> None:
    rows = ROW.findall(sys.stdin.read())
    height = TOP + STEP * len(rows)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="780" height="{height}" font-family="sans-serif" font-size="12">')
    print('<rect width="100%" height="100%" fill="white"/>')
    print(text(LEFT, 16, "● clef", colour="#06c"), text(LEFT + 60, 16, "■ Clang", colour="#c50"))
    for tick in TICKS:
        print(f'<path d="M{position(tick)} {TOP - 12}V{height}" stroke="#ddd"/>')
        print(text(position(tick), TOP - 16, f"{tick} ms", "middle"))
    for number, (kind, name, own, clang) in enumerate(rows):
        y, start, end = TOP + STEP * number, position(float(own)), position(float(clang))
        print(text(8, y + 4, kind), text(LEFT - 12, y + 4, name, "end"))
        print(f'<path d="M{start} {y}H{end}" stroke="#999"/><circle cx="{start}" cy="{y}" r="4" fill="#06c"/>')
        print(f'<rect x="{end - 4:.1f}" y="{y - 4}" width="8" height="8" fill="#c50"/>')
    print("</svg>")


if __name__ == "__main__":
    main()
