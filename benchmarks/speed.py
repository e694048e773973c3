"""The time and peak memory of every feature, through every door, at three sizes, beside its peers. Linux only.

    python benchmarks/speed.py DATA
    python benchmarks/speed.py DATA --features filter score --doors python --sizes usual large --languages zh

A cell has semsieve's time and, for each peer, the peer's time over it: above 1x, semsieve is faster. `growth` is the
large input's time over the usual one's, which is a tenth of it. † marks a side that found nothing.
docs/figures.md gives the method and describes DATA. The peers need rjieba and fasttext-wheel.
"""

import argparse
import compileall
import cProfile
import os
import pstats
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import speed_doors as doors
from speed_doors import Figure
from speed_features import FEATURES, Feature
from speed_inputs import Case
from timing import least_seconds

import semsieve

DOORS = {"python": doors.in_python, "command": doors.as_command, "http": doors.over_http}
SIZES, LANGUAGES = ("tiny", "usual", "large"), ("en", "zh")


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Processes started meanwhile keep to the same cores, and size their pools of threads by them."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[-count:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def rows_of(feature: Feature, cases: list[Case], options: argparse.Namespace) -> Iterator[list[str]]:
    peer_doors = {
        "python": doors.in_python,
        "command": doors.as_script,
        "http": partial(doors.behind_a_server, sends_input=feature.takes_input),
    }
    for door in options.doors:
        if job := getattr(feature, door):
            with on_cores(options.cores):
                ours = DOORS[door](job, cases)
                theirs = [peer_doors[door](peer, cases) for peer in feature.peers_through(door)]
            times = {size: figure.seconds for size, figure in zip(options.sizes, ours, strict=True)}
            growth = f"{times['large'] / times['usual']:.1f}" if {"usual", "large"} <= set(times) else ""
            memory = f"{ours[-1].megabytes:.0f} ({', '.join(f'{peer[-1].megabytes:.0f}' for peer in theirs)})"
            yield [door, *map(cell_of, ours, *theirs), growth, memory]


def cell_of(ours: Figure, *theirs: Figure) -> str:
    time = f"{rounded(ours.seconds)} s" if ours.seconds >= 0.1 else f"{rounded(1000 * ours.seconds)} ms"
    ratios = (f"{rounded(peer.seconds / ours.seconds)}x{'†' * peer.is_empty}" for peer in theirs)
    return f"{time}{'†' * ours.is_empty} ({', '.join(ratios)})"


def rounded(number: float) -> str:
    return f"{number:.0f}" if number >= 9.95 else f"{number:#.2g}" if number >= 0.01 else "<0.01"


def gain_of_a_second_core(case: Case) -> float:
    job = FEATURES["score"].python(case)

    def with_threads(count: int) -> None:
        with patch.dict(os.environ, SEMSIEVE_THREADS=str(count)):
            job()

    one, two = least_seconds(partial(with_threads, 1), partial(with_threads, 2))
    return one / two


def show_profile(feature: Feature, cases: list[Case]) -> None:
    """semsieve's functions, with their shares of the Python job's time on the last input."""
    for case in cases[:2]:
        feature.python(case)()
    job, profile = feature.python(cases[-1]), cProfile.Profile()
    with patch.dict(os.environ, SEMSIEVE_THREADS="1"):
        profile.runcall(job)
    stats, package = pstats.Stats(profile), Path(semsieve.__file__).parent
    for (file, _, function), (*_, seconds, _) in sorted(stats.stats.items(), key=lambda item: -item[1][3]):
        if Path(file).is_relative_to(package) and function.isidentifier() and seconds > 0.08 * stats.total_tt:
            print(f"{seconds / stats.total_tt:5.0%} {Path(file).relative_to(package)} {function}")


def show(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    for name, choices in {"features": FEATURES, "doors": DOORS, "sizes": SIZES, "languages": LANGUAGES}.items():
        parser.add_argument(f"--{name}", nargs="+", choices=choices, default=list(choices))
    parser.add_argument("--cores", type=int, default=1, help="for both sides; default: 1, as the peers use no more")
    parser.add_argument("--seed", type=int, default=0, help="another one draws other inputs")
    parser.add_argument("--profile", action="store_true", help="show where the time goes, in place of the table")
    options = parser.parse_args()
    options.sizes = [size for size in SIZES if size in options.sizes]
    return options


def prepared(options: argparse.Namespace) -> Iterator[tuple[str, list[Case]]]:
    """Each feature's name with its inputs in one language, which last until the next are asked for."""
    for name, language in product(options.features, options.languages):
        feature = FEATURES[name]
        counts = dict(zip(SIZES, (*feature.sizes, 10 * feature.sizes[1]), strict=True))
        with TemporaryDirectory() as folder:
            cases = [Case(feature.corpora[language], language, Path(folder), counts[size]) for size in options.sizes]
            feature.prepare(cases, options.data, options.seed)
            yield name, cases


def show_table(options: argparse.Namespace) -> None:
    show(*(heading := ["feature (peers)", "", "door", *options.sizes, "growth", "peak MB"]))
    show(*["---"] * len(heading))
    gains = []
    for name, cases in prepared(options):
        language = cases[0].language
        title = f"**{name}** ({', '.join(FEATURES[name].peers)})" if language == options.languages[0] else ""
        for row in rows_of(FEATURES[name], cases, options):
            show(title, language, *row)
            title = ""
        if name == "score" and "large" in options.sizes and len(os.sched_getaffinity(0)) > 1:
            gains.append(f"{gain_of_a_second_core(cases[-1]):.2f}x in {language}")
    if gains:
        print(f"\nScoring the large input in Python, two cores give {' and '.join(gains)}.")


def main() -> None:
    options = read_options()
    warnings.simplefilter("ignore")
    compileall.compile_dir(Path(semsieve.__file__).parent, quiet=2)  # As installing it does.
    if not options.profile:
        show_table(options)
        return
    for name, cases in prepared(options):
        print(f"\n{name}, {cases[-1].language}, {cases[-1].size:,} records")
        show_profile(FEATURES[name], cases)


if __name__ == "__main__":
    main()
