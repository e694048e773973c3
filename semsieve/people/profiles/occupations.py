"""The occupations that the opening of a biography states, in the language of the biography."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from semsieve.knowledge.store import SememeStore
from semsieve.people.profiles.predicates import chinese_statements, english_statements
from semsieve.people.word_lists import HAN, LISTS, any_of, has_han, is_chinese

GENERAL = "general"

# A word that the list lacks is an occupation if the store gives its first sense one of these sememes.
_KINDS_OF_WORKER = frozenset(
    (
        "scientist",
        "professional",
        "health professional",
        "skilled worker",
        "artisan",
        "musician",
        "performer",
        "artist",
        "athlete",
        "employee",
        "farmer",
        "laborer",
        "occupation",
    )
)
_AGENT = re.compile(r"[a-z]{3,}(?:ist|[eo]r|ian|man|smith|wright)|.+[家师员手匠工]").fullmatch
_WORDS = re.compile(r"[^\W\d_]+(?:['’]s)?|[,;:/&.]")
_PREPOSITIONS = frozenset(("of", "in", "at", "for", "from", "on", "about", "during", "against", "among"))
_JOINTS = frozenset((",", ";", "/", "&", "and", "or", "as", "turned", ":", "."))
_AFTER_HEAD = (
    _PREPOSITIONS
    | _JOINTS
    | {
        "best",
        "well",
        "known",
        "most",
        "active",
        "famous",
        "notable",
        "emeritus",
        "emerita",
        "but",
        "since",
        "born",
        "now",
        "also",
    }
)
_ALSO_ADJECTIVES = ("general", "model", "revolutionary", "activist", "pilot", "naturalist")
_CHAIR = re.compile(
    r"(?:professor|lecturer|chair|reader|scholar|fellow)(?: emerit\w+)? (?:of|in) (?:the )?"
    r"((?:(?!at |in |school|college|university)[\w&]+,? ?){1,7})|\b(\w+(?: \w+)?) (?=(?:professor|lecturer|scholar)\b)"
)
_GENERAL_AS_RANK = re.compile(r"(director|secretary|attorney|auditor|governor|surgeon|inspector)[ -]general")
_SPECIALIST = re.compile(
    rf"(?:.*(?:的|著名|知名|杰出|资深|[中我美英法德]国|[是为系位名]))?([{HAN}]{{2,14}}(?:学家|专家))"
)


@dataclass(frozen=True, slots=True)
class Occupation:
    """`field` is a bundled field's path, or GENERAL, or empty. It is what professors of the `subjects` are."""

    english: tuple[str, ...]
    chinese: tuple[str, ...]
    subjects: tuple[str, ...]
    field: str


@cache
def known_occupations() -> dict[str, Occupation]:
    """The bundled occupations, by each of their names."""
    known: dict[str, Occupation] = {}
    field = ""
    for line in (LISTS / "occupations.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            field = line.strip("[]")
        elif not line.startswith("#"):
            english, chinese, subjects = (
                tuple(filter(None, cell.strip().split(", "))) for cell in f"{line}|".split("|")[:3]
            )
            known |= dict.fromkeys(english + chinese, Occupation(english, chinese, subjects, field))
    return known


def usual_name(occupation: str) -> str:
    """One English name for all the names of a known occupation, in either language."""
    known = known_occupations().get(occupation)
    return known.english[0] if known else occupation


class OccupationReader:
    def __init__(self, store: SememeStore) -> None:
        self._store, known = store, known_occupations()
        self._known = known
        self._by_words = {tuple(_WORDS.findall(name)): name for name in known if not has_han(name)}
        self._last_words = {words[-1] for words in self._by_words}
        self._last_characters = {name[-1] for name in known if has_han(name)}
        self._by_subject = {subject: entry for entry in known.values() for subject in entry.subjects}
        self._subjects = re.compile(rf"(?<![a-z]){any_of(self._by_subject)}(?![a-z])")
        self._is_worker = lru_cache(1 << 16)(self._look_up)

    def read(self, text: str, name: str = "", posts: Sequence[str] = ()) -> tuple[str, ...]:
        """In the order stated, but "writer", "professor" and the like last. `posts` speak if the text does not."""
        if is_chinese(text):
            statements = chinese_statements(self._store.lexicon.segmenter.fold(text[:600]))
            found = [word for phrase in (*statements, *posts[:1]) for word in self._chinese(phrase)]
        else:
            statements = [statement.lower() for statement in english_statements(text, name)]
            found = [word for statement in statements for word in self._english(statement)]
            found += self._of_chairs(statements)
            if all(map(self._is_general, found)):
                held = [post.lower() for post in posts]
                found += [*self._of_chairs(held), *(word for post in held[:1] for word in self._english(post))]
        distinct = {usual_name(word): word for word in reversed(found)}
        return tuple(sorted(dict.fromkeys(distinct[usual_name(word)] for word in found), key=self._is_general))

    def of_list(self, listed: Sequence[str]) -> tuple[str, ...]:
        """What a page or a table gives as occupations is one, even if no list has it."""
        lowered = (item.lower() for item in listed)
        known = ([*(self._chinese if has_han(item) else self._english)(item)] or [item] for item in lowered)
        return tuple(sorted(dict.fromkeys(word for words in known for word in words), key=self._is_general))

    def _is_general(self, word: str) -> bool:
        return word in self._known and self._known[word].field == GENERAL

    def _english(self, statement: str) -> Iterator[str]:
        """The heads of a list of noun phrases: "a professor of history and a banker"."""
        one_of = statement.startswith("one of ")
        words = _WORDS.findall(_GENERAL_AS_RANK.sub(r"\1", statement.removeprefix("one of ")))
        is_object = False
        for position, (word, following) in enumerate(zip(words, [*words[1:], "."], strict=False)):
            if word in _PREPOSITIONS or word in _JOINTS:
                is_object = word in _PREPOSITIONS
            elif not is_object and (
                following in _AFTER_HEAD or following.endswith(("ed", "ing", "ly")) or following in self._last_words
            ):
                head = word.removesuffix("s") if one_of else word
                phrases = ((*words[first:position], head) for first in range(max(position - 2, 0), position + 1))
                if listed := next(filter(None, map(self._by_words.get, phrases)), None):
                    if following not in self._last_words or not (
                        listed in _ALSO_ADJECTIVES or (head, following) in self._by_words
                    ):
                        yield listed
                elif following not in self._last_words and self._is_worker(head):
                    yield head

    def _of_chairs(self, statements: Sequence[str]) -> list[str]:
        """A professor of economics is an economist."""
        chairs = (chair[1] or chair[2] for statement in statements for chair in _CHAIR.finditer(statement))
        return [self._by_subject[subject].english[0] for chair in chairs for subject in self._subjects.findall(chair)]

    def _chinese(self, phrase: str) -> Iterator[str]:
        phrase = phrase.removesuffix("之一")
        if phrase[-1:] not in self._last_characters:
            return
        listed = next((phrase[-size:] for size in range(7, 1, -1) if phrase[-size:] in self._known), "")
        if listed and listed != "专家":
            subject = self._subjects.findall(phrase) if listed in ("教授", "讲师") else []
            if subject and phrase.removesuffix(listed).removesuffix("副").endswith(subject[-1]):
                yield self._by_subject[subject[-1]].chinese[0]
            yield listed
        elif (specialist := _SPECIALIST.fullmatch(phrase)) and not specialist[1].endswith(
            ("津贴专家", "贡献专家", "青年专家")
        ):
            yield specialist[1]
        else:
            yield from [word for word in (phrase[-4:], phrase[-3:], phrase[-2:]) if self._is_worker(word)][:1]

    def _look_up(self, word: str) -> bool:
        if not _AGENT(word) or word.endswith("ologist"):
            return word.endswith("ologist")
        row = self._store.lexicon.vocabulary.rows_of([word])[0]
        if row < 0 or not self._store.sense_table.is_defined[row]:
            return False
        senses = self._store.senses(word)
        return any(sememe.name.lower() in _KINDS_OF_WORKER for sememe in senses[0].sememes[:3])
