"""CC-CEDICT's words, as folding leaves them."""

from collections import defaultdict
from functools import cache

from semsieve.knowledge.compile.lexicons.cedict import Entry, read_cedict
from semsieve.knowledge.compile.words.folding import compile_folding


@cache
def entries_by_word() -> dict[str, list[Entry]]:
    entries, by_word = read_cedict(), defaultdict(list)
    for word, entry in zip(compile_folding().fold_each([entry.simplified for entry in entries]), entries, strict=True):
        if not word.isascii():
            by_word[word].append(entry)
    return dict(by_word)
