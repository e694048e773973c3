"""The groups that an official codebook lists among its codes: 2 and 24 above 2411, or 29-0000 above 29-1141."""

import re
from collections.abc import Sequence, Set

_MARKS = re.compile(r"[\W_]")
# Codes that fill this share of the numbers up to their highest are running numbers, and 1 is no group of 12.
_RUNNING = 0.8


def parents_among(codes: Sequence[str], used: Set[str]) -> dict[str, str]:
    """The code above each code. `codes` are in the codebook's order, and `used` are those that records have."""
    numbered = [code for code in codes if any(map(str.isdigit, code))]
    numbers = {int(code) for code in numbered if code.isdecimal() and code[0] != "0"}
    if 2 * len(numbered) <= len(codes) or any("/" in code for code in codes) or _are_running(numbers):
        return {}
    stems = {code: _MARKS.sub("", code) for code in numbered}
    if len({*map(len, stems.values())}) == 1:
        stems = {code: stem.rstrip("0") for code, stem in stems.items()}
    of_stem = {stem: code for code, stem in stems.items()}
    parents, section = {}, None
    for code in codes:
        if code not in stems:
            # A letter heads the codes that follow it.
            section = code if len(code) == 1 else None
            continue
        above = (of_stem.get(stems[code][:length]) for length in range(len(stems[code]) - 1, 0, -1))
        if parent := next(filter(None, above), section):
            parents[code] = parent
    groups = {*parents.values()}
    is_throughout = 2 * len(parents) > len(codes)
    return parents if is_throughout and 2 * len(groups & used) < len(groups) else {}


def _are_running(numbers: Set[int]) -> bool:
    return len(numbers) > 1 and len(numbers) > _RUNNING * (max(numbers) - min(numbers) + 1)
