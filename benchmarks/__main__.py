"""Print the figures of the named benchmarks, or of all, as Markdown tables."""

import argparse
import importlib
import sys

from benchmarks.measure import Unavailable

NAMES = (
    "matches",
    "lineups",
    "saving",
    "board",
    "turns",
    "predictor",
    "predictor_lists",
    "replays",
    "library",
    "tables",
    "dominion",
    "dominion_advice",
    "liars_poker",
    "reruns",
    "load",
    "limits",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"no benchmark named {', '.join(sorted(unknown))}")
    missed = False
    for name in names:
        print(f"\n## {name}\n\n| What | Measured | Target |\n|---|---|---|")
        try:
            for figure in importlib.import_module(f"benchmarks.{name}").run():
                verdict = "" if figure.met else " (missed)"
                print(
                    f"| {figure.what} | {figure.measured} | {figure.target}{verdict} |", flush=True
                )
                missed |= not figure.met
        except Unavailable as reason:
            print(f"\nSkipped: {reason}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
