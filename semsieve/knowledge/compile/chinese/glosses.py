"""Take CC-CEDICT's glosses apart into English terms, and references to other entries."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from semsieve.knowledge.compile.english.terms import Terms
from semsieve.knowledge.compile.words.stop_words import ADVERBS, ENGLISH_FUNCTION_WORDS

DESCRIPTION_TERMS = 8
# A longer note explains; it does not label.
MOST_FIELDS = 3

_NOTE = re.compile(r"\(([^()]*)\)")
_CHINESE = re.compile(r"[^\s,(]*\[[^\]]*\]")
_OTHER_SPELLINGS = re.compile(r"[^\s,(|]+\||\[[^\]]*\]")
_NO_MEANING = re.compile(
    r"CL:|(?:Taiwan |also |colloquial )?pr\.|also written|used in [^a-z]|see also|surname [A-Z]|Kangxi "
)
_REFERENCE = re.compile(
    r"(?:[\w. ]*variant of|see|same as|abbr\. (?:for|of)|[\w ]*name (?:for|of)) (?:[^\s|]+\|)?([\u3400-\u9fff]+)"
)
_FILLER = re.compile(
    r"^(?:(?:lit\.|fig\.|abbr\. for|to be|to|an?|the|be) )+"
    r"|,? (?:etc|abbr\. to|also written)\b.*| (?:sb|sth|sb's|one's)\b|[.!?]+$"
)
_DATES = re.compile(r"\((?:c\. ?|born |died |\?)?-?\d{2,4}\b[^()]*\),? ")
_UNUSUAL = re.compile(r"\b(?:literary|archaic|old|dialect|classical|Tw|Cantonese|slang|loanword|onom)\b")
# Labels of register and region, which are no hint about the meaning.
_LABELS = re.compile(
    r"\b(?:bound form|idiom|coll|literary|archaic|old|dialect|classical|Tw|Taiwan pr|Cantonese|(?:Internet )?slang"
    r"|loanword|onom|neologism|derog|honorific|polite|formal|CL|abbr\. to|esp|usu|variant of)\b"
)


class Usage(IntEnum):
    """What the way a term is written tells about its sense."""

    VERB = 0
    NAME = 1
    NOT_VERB = 2
    ANY = 3


class Meaning(NamedTuple):
    """One translation. It is exact when it is a single term of WordNet, and otherwise a description."""

    mentions: tuple[tuple[int, Usage], ...]
    is_exact: bool


class Gloss(NamedTuple):
    meanings: list[Meaning]
    """Synonyms, as a rule."""
    hints: list[int]
    """The terms in brackets, which name a field or typical objects."""
    fields: list[int]
    """The hints that name a field."""
    is_unusual: bool


def referenced_word(gloss: str) -> str | None:
    """The simplified word that a gloss such as "variant of 個|个[ge4]" points to."""
    match = None if gloss.isascii() else _REFERENCE.match(_NOTE.sub("", gloss).strip())
    return match[1] if match else None


def class_of(translation: str) -> str | None:
    """The class of an English function word, unless it is an adverb, which WordNet does know."""
    class_name = ENGLISH_FUNCTION_WORDS.get(
        translation if translation.isupper() and len(translation) > 1 else translation.lower()
    )
    return None if class_name == ADVERBS else class_name


def first_translation(gloss: str) -> str:
    return _NOTE.sub("", gloss).partition(";")[0].strip(" .?!")


def readable(gloss: str) -> str:
    """With each Chinese word in it written once, and without its pinyin."""
    return gloss if gloss.isascii() else _OTHER_SPELLINGS.sub("", gloss)


def parse_gloss(gloss: str, terms: Terms, *, is_name: bool) -> Gloss:
    if _NO_MEANING.match(gloss):
        return Gloss([], [], [], is_unusual=False)
    gloss = _CHINESE.sub("", gloss) if "[" in gloss else gloss
    notes = ""
    if "(" in gloss:
        # Dates follow a person's name, whose words mean nothing unless WordNet knows the person.
        name, *description = _DATES.split(gloss, maxsplit=1)
        if is_name and description:
            gloss = name if " " in name.strip() and terms.find(name.strip()) is not None else description[0]
        notes, gloss = " , ".join(_NOTE.findall(gloss)), _NOTE.sub("", gloss)
    hints = list(_mentions(_LABELS.sub("", notes), terms)) if notes else []
    meanings = [meaning for text in gloss.split(";") if (meaning := _meaning(text, hints, terms, is_name)).mentions]
    hinted = [term for term, _ in hints]
    fields = [term for term in hinted if term in terms.fields] if len(hinted) <= MOST_FIELDS else []
    return Gloss(meanings, hinted, fields, is_unusual=_UNUSUAL.search(notes) is not None)


def _meaning(text: str, hints: list[tuple[int, Usage]], terms: Terms, is_name: bool) -> Meaning:
    text = " ".join(text.split())
    is_verb = text.startswith(("to ", "lit. to ", "fig. to ")) and "to be " not in text
    phrase = text if text.isalpha() else _FILLER.sub("", text)
    # "Paris, capital of France" is Paris.
    head = phrase.partition(",")[0].removesuffix(" municipality").removesuffix(" province")
    # WordNet's "can" is a tin, and its "me" is Maine.
    term = None if not is_verb and not is_name and class_of(head) else terms.find(head)
    is_capitalised = head[:1].isupper()
    if term is not None and (term in terms.names if is_name and is_capitalised else head == phrase):
        usage = Usage.VERB if is_verb else Usage.NAME if is_capitalised else Usage.NOT_VERB
        return Meaning(((term, usage),), is_exact=True)
    mentions = list(islice(_mentions(phrase, terms), DESCRIPTION_TERMS))
    if is_name and term is not None and hints:
        # Apple the company is no fruit.
        mentions = mentions[1:]
    if mentions and is_verb:
        mentions[0] = (mentions[0][0], Usage.VERB)
    return Meaning((*mentions, *hints[: DESCRIPTION_TERMS - len(mentions)]), is_exact=False)


def _mentions(text: str, terms: Terms) -> Iterator[tuple[int, Usage]]:
    return ((term, Usage.ANY) for term in terms.within(text))
