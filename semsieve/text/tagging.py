"""Lemmas and parts of speech, by look-up; a word that the vocabulary lacks is judged by its shape."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from semsieve.text.compiled import chunks_of
from semsieve.text.keys import spelling_of
from semsieve.text.lexicon import Lexicon
from semsieve.text.numerals import HAN_NUMERALS
from semsieve.text.threads import map_in_threads
from semsieve.text.tokens import Kind
from semsieve.text.vocabulary import Tag

_LANGUAGES = {Kind.LATIN: "en", Kind.HAN: "zh"}
_HAN_NUMBER = re.compile(f"第?[{HAN_NUMERALS}]+[年月日]?")
_CONTRACTION = re.compile(r"[a-z]+(n't|'(re|ve|ll|d|m))")
_TAG_BY_ENDING = (
    (("ly",), Tag.ADVERB),
    (("ed", "ify", "ise", "ize", "ising", "izing"), Tag.VERB),
    (("able", "ible", "al", "ful", "ic", "ish", "ive", "less", "ous"), Tag.ADJECTIVE),
)


@dataclass(frozen=True, slots=True)
class Word:
    """`text` is as written, at `start:end`, and `lemma` is folded. `language` is "en", "zh", or "" for neither."""

    text: str
    lemma: str
    tag: Tag
    language: str
    start: int
    end: int


def analyse(texts: Iterable[str], lexicon: Lexicon) -> list[list[Word]]:
    """The words of each text, without its punctuation."""
    chunks = map_in_threads(partial(_analyse_chunk, lexicon), chunks_of(texts))
    return [words for chunk in chunks for words in chunk]


def _guess_tag(written: str, lemma: str, kind: int) -> Tag:
    """The part of speech of a word that the vocabulary lacks. Most such words are names and technical nouns."""
    if kind == Kind.NUMBER or _HAN_NUMBER.fullmatch(lemma):
        return Tag.NUMBER
    if kind == Kind.HAN:
        return Tag.NOUN
    if kind != Kind.LATIN:
        return Tag.OTHER
    if _CONTRACTION.fullmatch(lemma):
        return Tag.FUNCTION_WORD
    if not written.islower():
        return Tag.PROPER_NOUN
    if " " in lemma:
        return Tag.NOUN
    return next((tag for endings, tag in _TAG_BY_ENDING if lemma.endswith(endings)), Tag.NOUN)


def _analyse_chunk(lexicon: Lexicon, texts: list[str]) -> list[list[Word]]:
    tokens = lexicon.segmenter.tokenize(texts)
    rows = lexicon.vocabulary.forms.find(tokens.keys)
    # A word is looked up once for each way of writing it, however often it occurs.
    known: dict[str, tuple[str, Tag, str]] = {}
    words = []
    places = zip(tokens.text_numbers().tolist(), tokens.starts.tolist(), tokens.ends.tolist(), strict=True)
    for token, (text, start, end) in enumerate(places):
        written = texts[text][start:end]
        if written not in known:
            known[written] = _describe(lexicon, written, int(rows[token]), Kind(tokens.kinds[token]))
        words.append(Word(written, *known[written], start, end))
    return [words[first:last] for first, last in pairwise(tokens.offsets.tolist())]


def _describe(lexicon: Lexicon, written: str, row: int, kind: Kind) -> tuple[str, Tag, str]:
    language = _LANGUAGES.get(kind, "")
    if row >= 0:
        tag = Tag.NUMBER if kind == Kind.NUMBER else Tag(lexicon.vocabulary.tags[row])
        return lexicon.vocabulary.words[row], tag, language
    lemma = spelling_of(lexicon.segmenter.fold(written))
    return lemma, _guess_tag(written, lemma, kind), language
