"""WordNet's lemmas, phrases included: how likely each of their senses is, and where they occur in a gloss."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from scipy.sparse import csr_array

from semsieve.knowledge.compile.lexicons.wordnet import VERB, WordNet
from semsieve.knowledge.compile.words.stop_words import ENGLISH_STOP_WORDS
from semsieve.knowledge.matrices import sparse, unit_rows

# WordNet's corpus has twice as many texts tagged for verbs as for the other parts of speech.
VERB_DISCOUNT = 0.5
# Given to a first sense on top of its count, and less to later ones, so that uncounted senses keep their order.
UNSEEN_USES = 1.0
# WordNet lists many obscure people and towns under everyday words.
NAME_DISCOUNT = 0.4
LONGEST_PHRASE = 3

_WORD = re.compile(r"[a-z]+(?:[-'][a-z]+)*")
# The words with which dictionaries explain, which say nothing about the thing explained.
_EXPLAINING_WORDS = ENGLISH_STOP_WORDS | frozenset(
    """
    use used using usually especially esp typically various certain particular specific specified relating related
    pertaining characterized characteristic consisting consist consists containing including involving resembling
    marked lacking kind type sort form manner way act make made makes making cause causing caused become becomes give
    given giving take taken taking get put go come set like known called named name term sth sb fig lit abbr thing
    things etc one's sb's oneself someone's small large two three first especial chiefly mainly mostly generally
    formerly former capable able based considered regarded intended designed found provide provides providing
    quantifier intensifier intensifiers intensive comparative superlative nouns informally informal followed
    """.split()
)


@dataclass(frozen=True, eq=False)
class Terms:
    numbers: dict[str, int]
    """By lemma, in lower case."""
    priors: csr_array
    """Terms by synsets. Rows sum to 1."""
    names: frozenset[int]
    """The terms that are written with a capital in some sense."""
    fields: frozenset[int]
    """The terms that name one of WordNet's topics, such as finance."""
    inflections: Mapping[str, str]
    phrase_starts: frozenset[tuple[str, str]]
    """The first two words of each phrase, the second as its lemma."""

    @classmethod
    def build(cls, wordnet: WordNet, inflections: Mapping[str, str]) -> Self:
        rows, columns, weights = [], [], []
        for number, (lemma, senses) in enumerate(wordnet.senses.items()):
            for sense in senses:
                weight = (sense.uses + UNSEEN_USES / sense.rank) * (VERB_DISCOUNT if sense.pos == VERB else 1)
                rows.append(number)
                columns.append(sense.synset)
                weights.append(weight if lemma in wordnet.synsets[sense.synset].lemmas else weight * NAME_DISCOUNT)
        priors = unit_rows(sparse(rows, columns, weights, (len(wordnet.senses), len(wordnet.synsets))), norm=1)
        numbers = {lemma: number for number, lemma in enumerate(wordnet.senses)}
        phrases = (lemma.split() for lemma in numbers if " " in lemma)
        starts = frozenset((first, inflections.get(second, second)) for first, second, *_ in phrases)
        lemmas = (lemma for synset in wordnet.synsets for lemma in synset.lemmas)
        names = frozenset(numbers[lemma.lower()] for lemma in lemmas if not lemma.islower())
        topics = (wordnet.synsets[topic] for topic in wordnet.topics())
        fields = frozenset(numbers[lemma.lower()] for topic in topics for lemma in topic.lemmas)
        return cls(numbers, priors, names, fields, inflections, starts)

    def __len__(self) -> int:
        return len(self.numbers)

    def find(self, phrase: str) -> int | None:
        """The term that the whole phrase is, however its last word is inflected or its words are joined."""
        phrase = phrase.lower()
        if " " not in phrase and "-" not in phrase:
            # As a whole gloss, "left" is no form of leave, but a plural is still most often just that.
            lemma = self.inflections.get(phrase, phrase)
            first, second = (lemma, phrase) if phrase.endswith("s") else (phrase, lemma)
            return self.numbers.get(first, self.numbers.get(second))
        start, _, last = phrase.rpartition(" ")
        spaced = phrase.replace("-", " ")
        for spelling in (phrase, f"{start} {self.inflections.get(last, last)}", spaced, spaced.replace(" ", "")):
            if spelling in self.numbers:
                return self.numbers[spelling]
        return None

    def within(self, text: str) -> Iterator[int]:
        """The content terms of a text. The longest phrase wins."""
        words = _WORD.findall(text.lower())
        end = 0
        for start, word in enumerate(words):
            if start < end or word in _EXPLAINING_WORDS:
                continue
            term, end = self._longest_term(words, start)
            if term is not None:
                yield term

    def _longest_term(self, words: list[str], start: int) -> tuple[int | None, int]:
        following = words[start + 1] if start + 1 < len(words) else ""
        if (words[start], self.inflections.get(following, following)) in self.phrase_starts:
            for end in range(min(start + LONGEST_PHRASE, len(words)), start + 1, -1):
                last = words[end - 1]
                if last not in ENGLISH_STOP_WORDS:
                    phrase = " ".join([*words[start : end - 1], self.inflections.get(last, last)])
                    term = self.numbers.get(" ".join(words[start:end]), self.numbers.get(phrase))
                    if term is not None:
                        return term, end
        word = words[start].removesuffix("'s")
        if "-" in word:
            return self.find(word), start + 1
        return self.numbers.get(self.inflections.get(word, word)) if len(word) > 1 else None, start + 1
