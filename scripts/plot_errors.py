#!/usr/bin/env python3
"""Draws errors against time as SVG: plot_errors.py REPORT.json... > errors.svg.

The reports come from `muehle meter measure --json`. Each engine is a line, and each point has
its 95 % interval. Time is on a logarithmic axis.
"""

import argparse
import itertools
import json
import math
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

FORMAT_VERSION = 1
WIDTH, HEIGHT = 720, 420
LEFT, RIGHT, TOP, BOTTOM = 64, WIDTH - 150, 24, HEIGHT - 56
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
GRID_COLOUR = "#ddd"
MOST_ERROR_TICKS = 8
Z_95 = 1.96


@dataclass(frozen=True, order=True)
class Point:
    milliseconds: float
    errors: int
    positions: int

    def percent(self) -> float:
        return 100 * self.errors / self.positions

    def interval(self) -> tuple[float, float]:
        """Wilson's interval in per cent, which also holds when there is no error."""
        weight = self.positions + Z_95**2
        centre = (self.errors + Z_95**2 / 2) / weight
        spread = self.errors * (1 - self.errors / self.positions) + Z_95**2 / 4
        half = Z_95 * math.sqrt(spread) / weight
        return 100 * (centre - half), 100 * (centre + half)


def round_numbers(low: float, high: float) -> list[float]:
    """The numbers 1, 2, 5, 10, ... from the last below `low` to the first above `high`."""
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 2)
    numbers = [digit * 10.0**power for power in powers for digit in (1, 2, 5)]
    first = max(number for number in numbers if number < low)
    last = min(number for number in numbers if number > high)
    return [number for number in numbers if first <= number <= last]


def line(x1: float, y1: float, x2: float, y2: float, colour: str) -> str:
    return f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" stroke="{colour}"/>'


def text(x: float, y: float, words: str, anchor: str = "middle", turn: int = 0) -> str:
    place = f"translate({x:.1f} {y:.1f}) rotate({turn})"
    return f'<text transform="{place}" text-anchor="{anchor}" dy=".35em">{escape(words)}</text>'


class Axes:
    def __init__(self, points: list[Point]) -> None:
        self.times = round_numbers(min(points).milliseconds, max(points).milliseconds)
        highest = max(point.interval()[1] for point in points)
        least_step = highest / MOST_ERROR_TICKS
        step = round_numbers(least_step, least_step)[-1]
        self.percents = [step * tick for tick in range(math.ceil(highest / step) + 1)]

    def x(self, milliseconds: float) -> float:
        share = math.log(milliseconds / self.times[0], self.times[-1] / self.times[0])
        return LEFT + share * (RIGHT - LEFT)

    def y(self, percent: float) -> float:
        return BOTTOM - percent / self.percents[-1] * (BOTTOM - TOP)

    def draw(self) -> list[str]:
        shapes = [
            text((LEFT + RIGHT) / 2, HEIGHT - 16, "real time a move (ms)"),
            text(16, (TOP + BOTTOM) / 2, "moves that lose value (%)", turn=-90),
        ]
        for time in self.times:
            x = self.x(time)
            shapes += [
                line(x, TOP, x, BOTTOM, GRID_COLOUR),
                text(x, BOTTOM + 14, f"{time:g}"),
            ]
        for percent in self.percents:
            y = self.y(percent)
            shapes += [
                line(LEFT, y, RIGHT, y, GRID_COLOUR),
                text(LEFT - 8, y, f"{percent:g}", "end"),
            ]
        return shapes

    def draw_curve(self, points: list[Point], colour: str) -> list[str]:
        places = [
            (self.x(point.milliseconds), self.y(point.percent())) for point in points
        ]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
        shapes = [
            f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
        ]
        for point, (x, y) in zip(points, places, strict=True):
            low, high = point.interval()
            shapes += [line(x, self.y(low), x, self.y(high), colour), dot(x, y, colour)]
        return shapes


def dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{colour}"/>'


def draw(curves: dict[str, list[Point]]) -> str:
    axes = Axes([point for points in curves.values() for point in points])
    shapes = axes.draw()
    for row, ((engine, points), colour) in enumerate(
        zip(curves.items(), itertools.cycle(COLOURS))
    ):
        y = TOP + 10 + 22 * row
        shapes += axes.draw_curve(sorted(points), colour)
        shapes += [dot(RIGHT + 20, y, colour), text(RIGHT + 32, y, engine, "start")]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}"'
            ' font-family="sans-serif" font-size="13">',
            "<title>Errors against time</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>",
        ]
    )


def read_into(curves: dict[str, list[Point]], path: Path) -> None:
    report = json.loads(path.read_bytes())
    if report["version"] != FORMAT_VERSION:
        raise ValueError(f"its version is {report['version']}, not {FORMAT_VERSION}")
    for row in report["measurements"]:
        if row["ms_per_move"] > 0:
            point = Point(row["ms_per_move"], row["errors"], row["positions"])
            is_mixed = report.get("rules", "") is None
            rules = f", {row['rules']}" if is_mixed else ""
            curves.setdefault(row["engine"] + rules, []).append(point)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", type=Path, nargs="+", metavar="REPORT")
    curves: dict[str, list[Point]] = {}
    for path in parser.parse_args().reports:
        try:
            read_into(curves, path)
        except (OSError, ValueError, KeyError, TypeError) as error:
            sys.exit(f"{path}: not a report of `muehle meter measure --json`: {error}")
    if not curves:
        sys.exit("the reports hold no move")
    sys.stdout.buffer.write(f"{draw(curves)}\n".encode())


if __name__ == "__main__":
    main()
