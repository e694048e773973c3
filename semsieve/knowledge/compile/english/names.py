"""Name the sememes for people to read: `money|货币`."""

import math
from collections.abc import Mapping

from semsieve.knowledge.compile.english.fields import field_names
from semsieve.knowledge.compile.english.inventory import Inventory
from semsieve.knowledge.compile.english.terms import Terms
from semsieve.knowledge.compile.lexicons import wordnet as wn
from semsieve.knowledge.compile.listed import LABELS, read_rows
from semsieve.knowledge.matrices import cells
from semsieve.knowledge.senses import LABEL_SEPARATOR
from semsieve.knowledge.taxonomy import NONE

# A word that means the sememe this share of the time names it without a qualifier.
CLEAR_SHARE = 0.25
# Lower prefers the word that means only this; higher prefers the common word.
FREQUENCY_POWER = 0.3
UNLISTED_FREQUENCY = 3e-7


def name_sememes(wordnet: wn.WordNet, terms: Terms, inventory: Inventory, frequency: Mapping[str, float]) -> list[str]:
    labels = dict(read_rows(LABELS))
    english = _english_names(wordnet, terms, inventory, frequency)
    labelled = ((name, labels.get(name, "")) for name in english)
    return [
        label if LABEL_SEPARATOR in label else LABEL_SEPARATOR.join(filter(None, (name, label)))
        for name, label in labelled
    ]


def _english_names(
    wordnet: wn.WordNet, terms: Terms, inventory: Inventory, frequency: Mapping[str, float]
) -> list[str]:
    def share(lemma: str, number: int) -> float:
        """Of the lemma's uses as the synset's own part of speech."""
        priors = cells(terms.priors, terms.numbers[lemma.lower()])
        pos = wordnet.synsets[number].pos
        return float(priors[number] / sum(prior for at, prior in priors.items() if wordnet.synsets[at].pos == pos))

    def proposals(number: int) -> list[str]:
        synset, parent = wordnet.synsets[number], inventory.parents[number]
        prefix = "to " if synset.pos == wn.VERB else ""
        # WordNet lists a synset's most typical lemma first.
        scores = {
            lemma: share(lemma, number) * _familiarity(lemma, frequency) / place
            for place, lemma in enumerate(synset.lemmas, 1)
        }
        best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
        clear = [lemma for lemma in (best, *others[:1]) if share(lemma, number) >= CLEAR_SHARE]
        kinds = wordnet.synsets[parent].lemmas if parent != NONE else []
        qualifiers = [lemma for lemma in (*others, *kinds) if lemma != best]
        qualified = [f"{best} ({qualifier})" for qualifier in qualifiers] or [best]
        return [prefix + name for name in (*clear, *qualified, f"{best} ({synset.definition.partition(';')[0]})")]

    names = field_names(wordnet)
    taken = set(names.values())
    unnamed = [number for number in inventory.sememes.tolist() if number not in names]
    for number in sorted(unnamed, key=lambda number: -inventory.usage[number]):
        names[number] = next(name for name in proposals(number) if name not in taken)
        taken.add(names[number])
    return [names[number] for number in inventory.sememes.tolist()]


def _familiarity(lemma: str, frequency: Mapping[str, float]) -> float:
    is_abbreviation = lemma.isupper() or len(lemma) <= 2
    return 0 if is_abbreviation else math.pow(frequency.get(lemma.lower(), UNLISTED_FREQUENCY), FREQUENCY_POWER)
