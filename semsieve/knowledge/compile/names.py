"""Name the sememes for people to read: `money|货币`."""

import math
from collections.abc import Mapping

from semsieve.knowledge.compile import wordnet as wn
from semsieve.knowledge.compile.chinese_senses import ChineseSenses
from semsieve.knowledge.compile.fields import field_names
from semsieve.knowledge.compile.inventory import NONE, Inventory
from semsieve.knowledge.compile.matrices import cells
from semsieve.knowledge.compile.terms import Terms
from semsieve.knowledge.senses import LABEL_SEPARATOR

# A word that means the sememe this share of the time names it without a qualifier.
CLEAR_SHARE = 0.25
# A Chinese word labels a sememe only when it means that this share of the time, by one of its first glosses.
LABEL_SHARE = 0.33
LEAST_LABEL_GLOSS_WEIGHT = 0.55
# Lower prefers the word that means only this; higher prefers the common word.
FREQUENCY_POWER = 0.3
LABEL_FREQUENCY_POWER = 0.5
UNLISTED_FREQUENCY = 3e-7
LEAST_LABEL_FREQUENCY = 3e-7
LABEL_LENGTHS = range(2, 6)


def name_sememes(
    wordnet: wn.WordNet, terms: Terms, inventory: Inventory, chinese: ChineseSenses, frequency: Mapping[str, float]
) -> list[str]:
    english = _english_names(wordnet, terms, inventory, frequency)
    synsets = inventory.sememes.tolist()
    labels = [_chinese_label(*sememe, terms, chinese, frequency) for sememe in zip(english, synsets, strict=True)]
    return [f"{name}{LABEL_SEPARATOR}{label}" if label else name for name, label in zip(english, labels, strict=True)]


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


def _chinese_label(name: str, synset: int, terms: Terms, chinese: ChineseSenses, frequency: Mapping[str, float]) -> str:
    """The best word that CC-CEDICT glosses with the very name of the sememe, in this sense; or none."""
    term = terms.numbers[name.partition(" (")[0].removeprefix("to ").lower()]
    best = (0.0, "")
    for row, weight in cells(chinese.translations, term).items():
        word, share = chinese.words[row], cells(chinese.priors, row).get(synset, 0)
        is_sure = share >= LABEL_SHARE and weight >= LEAST_LABEL_GLOSS_WEIGHT
        if is_sure and len(word) in LABEL_LENGTHS and frequency.get(word, 0) >= LEAST_LABEL_FREQUENCY:
            best = max(best, (share * weight * frequency[word] ** LABEL_FREQUENCY_POWER, word))
    return best[1]
