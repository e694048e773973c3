"""The rest of a biography says which of the stated occupations is the main one, and what kind of scholar someone is."""

from collections.abc import Callable, Sequence
from functools import cache

from semsieve.people.profiles.occupations import GENERAL, Occupation, known_occupations, usual_name
from semsieve.people.word_lists import has_han

# In evidence, about what stating an occupation gives to its field, and how much more moves another to the front.
_STATED, _LEAD = 7.0, 2.0
# A scholar whose field has this much evidence is taken for one of its kind.
_PLAIN_FIELD = 3.0
_SCHOLARS = frozenset(
    ("professor", "lecturer", "researcher", "scholar", "scientist", "social scientist", "theorist", "thinker")
)


def main_first(stated: Sequence[str], evidence_of: Callable[[str], float], likeliest: str) -> tuple[str, ...]:
    """`evidence_of` takes the path of a bundled field, and `likeliest` is the one that has most."""
    known = known_occupations()
    fields = {name: known[name].field if name in known else "" for name in stated}
    particular = [name for name in stated if fields[name] != GENERAL]
    if not particular:
        kind = _scholars().get(likeliest)
        if kind and evidence_of(likeliest) >= _PLAIN_FIELD and not _SCHOLARS.isdisjoint(map(usual_name, stated)):
            return ((kind.chinese if has_han(stated[0]) else kind.english)[0], *stated)
    elif len(particular) > 1:
        weights = [evidence_of(fields[name]) if fields[name] else _STATED for name in particular]
        if max(weights) > max(weights[0], _STATED) + _LEAD:
            main = particular[weights.index(max(weights))]
            return (main, *(name for name in stated if name != main))
    return tuple(stated)


@cache
def _scholars() -> dict[str, Occupation]:
    """By field, its first occupation, if that is a scholar's. A professor of medicine need not be a physician."""
    first = {occupation.field: occupation for occupation in reversed(known_occupations().values())}
    return {
        field: kind
        for field, kind in first.items()
        if kind.subjects and kind.english[0] not in ("physician", "journalist")
    }
