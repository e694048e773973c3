"""Decide which English words are inflected forms, and of what."""

from collections.abc import Iterator, Mapping, Set
from itertools import chain

from semsieve.knowledge.compile.lexicons.wordnet import ADJECTIVE, NOUN, VERB, WordNet
from semsieve.knowledge.compile.words.stop_words import ENGLISH_STOP_WORDS

# A form this many times commoner than its supposed lemma is a word of its own: physics is not from physic.
MOST_FORM_TO_LEMMA = 12
# A form that WordNet lists stays a word when its own senses explain this share of its uses: building, not running.
LEAST_OWN_SHARE = 0.4
# A form in -ing whose own plural is this common is a noun: meeting, meetings.
LEAST_PLURAL_SHARE = 0.1
# Added to the counts of WordNet's tagged corpus, in which most technical words never occur.
UNSEEN_USES = 0.5
SHORTEST_LEMMA = 3
# Shorter words outside WordNet are mostly abbreviations, whose last s is no plural.
SHORTEST_UNLISTED_LEMMA = 4

# Words whose everyday meaning is newer than WordNet's counts, or which only look inflected.
_WORDS_OF_THEIR_OWN = frozenset(
    """
    aids arms computing customs data diabetes economics engineering futures gaming glasses goods graphics ios
    marketing media mining news pandas politics programming rails savings securities statistics windows
    """.split()
)
_AUXILIARIES = {"am": "be", "are": "be", "been": "be", "being": "be", "is": "be", "was": "be", "were": "be"}
_AUXILIARIES |= {"did": "do", "does": "do", "doing": "do", "done": "do", "had": "have", "has": "have", "having": "have"}
# Forms that the rules miss, most of them because the lemma is so short.
_IRREGULAR = {"women": "woman", "apps": "app", "ads": "ad", "goes": "go", "going": "go", "pcs": "pc", "tvs": "tv"}
_ENDINGS = (
    ("s", "", (NOUN, VERB)),
    ("ies", "y", (NOUN, VERB)),
    ("men", "man", (NOUN,)),
    *((f"{stem}es", stem, (NOUN, VERB)) for stem in ("s", "x", "z", "ch", "sh", "o")),
    *((ending, stem, (VERB,)) for ending in ("ed", "ing") for stem in ("e", "")),
    ("ied", "y", (VERB,)),
    *((ending, stem, (ADJECTIVE,)) for ending in ("er", "est") for stem in ("e", "")),
)


def find_inflections(words: Set[str], wordnet: WordNet, frequency: Mapping[str, float]) -> dict[str, str]:
    """Map forms to lemmas among `words`. No lemma is itself a form. Rare forms outside `words` are found too."""
    inflections = {}
    endings = tuple(ending for ending, _, _ in _ENDINGS)
    regular = {form for form in chain(words, frequency) if form.endswith(endings)}
    for form in sorted(regular | wordnet.irregular_forms.keys()):
        if form in ENGLISH_STOP_WORDS or form in _WORDS_OF_THEIR_OWN or not (form.isascii() and form.isalpha()):
            continue
        lemma = _listed_lemma(form, wordnet, frequency) or _unlisted_singular(form, wordnet, frequency)
        if lemma is not None and lemma in words:
            inflections[form] = lemma
    inflections |= _AUXILIARIES | _IRREGULAR
    # A chain such as findings, finding, find is followed one step; a longer one is a misreading.
    followed = {form: inflections.get(lemma, lemma) for form, lemma in inflections.items()}
    return {form: lemma for form, lemma in followed.items() if lemma not in inflections}


def _listed_lemma(form: str, wordnet: WordNet, frequency: Mapping[str, float]) -> str | None:
    uses: dict[str, float] = {}
    for lemma, pos in _readings(form, wordnet):
        counts = [sense.uses for sense in wordnet.senses.get(lemma, ()) if sense.pos == pos]
        if counts and lemma != form:
            uses[lemma] = uses.get(lemma, 0) + sum(counts) + UNSEEN_USES
    if not uses:
        return None
    lemma = max(uses, key=lambda lemma: uses[lemma] * frequency.get(lemma, 0))
    form_frequency, lemma_frequency = frequency.get(form, 0), frequency.get(lemma, 0)
    if form not in wordnet.senses:
        return lemma
    is_countable = form.endswith("ing") and frequency.get(f"{form}s", 0) > LEAST_PLURAL_SHARE * form_frequency
    if is_countable or form_frequency >= MOST_FORM_TO_LEMMA * lemma_frequency:
        return None
    own_uses = sum(sense.uses for sense in wordnet.senses[form]) + UNSEEN_USES
    inflected_uses = uses[lemma] * form_frequency / (form_frequency + 2 * lemma_frequency)
    is_plural = form.endswith("s") and lemma_frequency > form_frequency
    return lemma if is_plural or own_uses < LEAST_OWN_SHARE * (own_uses + inflected_uses) else None


def _readings(form: str, wordnet: WordNet) -> Iterator[tuple[str, str]]:
    """Every lemma and part of speech that the spelling allows."""
    if form in wordnet.irregular_forms:
        yield from wordnet.irregular_forms[form]
        return
    if form.endswith("ss"):
        return
    for ending, replacement, parts_of_speech in _ENDINGS:
        if form.endswith(ending):
            lemma = form.removesuffix(ending) + replacement
            if len(lemma) >= SHORTEST_LEMMA:
                yield from ((lemma, pos) for pos in parts_of_speech)


def _unlisted_singular(form: str, wordnet: WordNet, frequency: Mapping[str, float]) -> str | None:
    """For plurals of words that WordNet lacks: smartphones."""
    if form in wordnet.senses or not form.endswith("s") or form.endswith("ss"):
        return None
    singular = form[:-3] + "y" if form.endswith("ies") and form[:-3] + "y" in frequency else form[:-1]
    is_commoner = frequency.get(singular, 0) * 2 > frequency.get(form, 0)
    return singular if is_commoner and len(singular) >= SHORTEST_UNLISTED_LEMMA else None
