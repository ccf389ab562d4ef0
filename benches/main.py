"""Runs the benchmarks and prints a table. Exits with 1 if a target is missed."""

import argparse
import importlib
import sys
from pathlib import Path

from benches.figure import Figure

TOPICS = [
    "solve",
    "search",
    "check",
    "programs",
    "stepper",
    "worksheets",
    "kernel",
    "site",
    "grade",
]


def row(figure: Figure) -> str:
    """A figure as a row of a Markdown table."""
    bounds = [("at least", figure.at_least), ("at most", figure.at_most)]
    target = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
    verdict = "" if figure.met else " MISSED"
    value = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    return f"| {figure.name} | {value} {figure.unit} | {target}{verdict} | {figure.detail} |"


def main() -> int:
    """Run the topics named on the command line, or all of them."""
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("hanoi", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("topics", nargs="*", help=f"any of {', '.join(TOPICS)} (default: all)")
    args = parser.parse_args()
    if unknown := [topic for topic in args.topics if topic not in TOPICS]:
        parser.error(f"there is no benchmark {unknown[0]}; choose among {', '.join(TOPICS)}")
    print("| What | Measured | Target | Detail |\n|---|---|---|---|")
    all_met = True
    for topic in args.topics or TOPICS:
        for figure in importlib.import_module(f"benches.{topic}").run(args.hanoi.resolve()):
            print(row(figure), flush=True)
            all_met &= figure.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
