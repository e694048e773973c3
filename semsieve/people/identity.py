"""Whether two profiles with one name are of one person. A name alone never shows that."""

from hashlib import blake2b

from semsieve.people.fields.hierarchy import plain
from semsieve.people.person import PersonProfile
from semsieve.people.places import agree, place_of, shared_places
from semsieve.people.word_lists import has_han

# A shorter text, such as a name and a post, could be said of two namesakes.
_SHORTEST_OWN_TEXT = 60
_SEXES = {"男": "m", "先生": "m", "male": "m", "m": "m", "女": "f", "女士": "f", "female": "f", "f": "f"}


def digest(*texts: str) -> bytes:
    return blake2b("\0".join(texts).encode(errors="surrogatepass"), digest_size=12).digest()


def name_key(name: str) -> str:
    """Equal for "Helen R. Marsh" and "helen marsh", and for 張 偉 and 张伟."""
    parts = plain(name).split()
    return "".join(parts) if has_han(name) else " ".join(parts[:1] + parts[1:][-1:])


def clues(profile: PersonProfile) -> set[str]:
    """Two profiles of one person share at least one of these."""
    found = {place_of(institution).whole for institution in profile.values("institution")}
    return {*found, profile.first("born"), profile.text if len(profile.text) >= _SHORTEST_OWN_TEXT else ""} - {""}


def conflict(first: PersonProfile, second: PersonProfile) -> bool:
    def differ(ours: str, theirs: str) -> bool:
        return bool(ours and theirs and ours != theirs)

    pairs = shared_places(first.values("institution"), second.values("institution"))
    units = [pair for pair in pairs if pair[0].unit and pair[1].unit]
    return (
        differ(first.first("born"), second.first("born"))
        or differ(*(_SEXES.get(profile.first("sex").lower(), "") for profile in (first, second)))
        or differ(*("".join(plain(profile.name).split()[1:-1])[:1] for profile in (first, second)))
        or (bool(units) and not any(agree(*pair) for pair in units))
    )


def match(first: PersonProfile, second: PersonProfile, fields: tuple[str | None, str | None]) -> bool:
    """For profiles that do not `conflict`. `fields` are the likeliest field of each."""
    if first.text == second.text and len(first.text) >= _SHORTEST_OWN_TEXT:
        return bool(first.name)
    ours, theirs = first.values("institution"), second.values("institution")
    pairs, is_other_field = shared_places(ours, theirs), all(fields) and fields[0] != fields[1]
    if any(place.unit & other.unit for place, other in pairs):
        return True
    if pairs:
        return not is_other_field
    is_same_age = bool(first.first("born")) and first.first("born") == second.first("born")
    return is_same_age and not is_other_field and not (ours and theirs and has_han(first.name))
