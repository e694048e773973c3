"""The first step of segmentation: forward maximum match against the field dictionary."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from semsieve.text.characters import DIGIT, END, HAN, HAN_NUMERAL, LATIN, OTHER_SCRIPT, SPACE, Codes, Roles, claim
from semsieve.text.compiled import kernel
from semsieve.text.folding import Folding
from semsieve.text.keys import string_of
from semsieve.text.tokens import Kind
from semsieve.text.trie import ABSENT, ROOT, Trie, child_of, label_of, value_of
from semsieve.text.word_boundaries import may_continue, word_end

_BLANK, _NEWLINE = map(ord, " \n")

# A term's kind is the last of these that any of its characters calls for. A term of symbols alone is no mere
# punctuation to the person who listed it.
_KIND_BY_ROLES = (
    ((DIGIT,), Kind.NUMBER),
    ((OTHER_SCRIPT,), Kind.OTHER_SCRIPT),
    ((LATIN,), Kind.LATIN),
    ((HAN, HAN_NUMERAL), Kind.HAN),
)
_KIND_OF_SYMBOLS = Kind.OTHER_SCRIPT


def term_trie(terms: Iterable[str], folding: Folding) -> Trie:
    """Map each folded term, with single spaces between its words, to its Kind. Blank terms are left out."""
    terms = list(terms)
    codes, roles, *_ = folding.fold_chunk(terms)
    term_numbers = np.cumsum(roles == END) - 1
    kinds = np.full(len(terms), _KIND_OF_SYMBOLS)
    for telling_roles, kind in _KIND_BY_ROLES:
        kinds[term_numbers[np.isin(roles, telling_roles)]] = kind
    codes[roles == SPACE] = _BLANK
    folded = string_of(codes).split("\0")[1:-1]
    spaced = (" ".join(term.split()) for term in folded)
    return Trie.build({term: kind for term, kind in zip(spaced, kinds.tolist(), strict=True) if term})


@kernel
def claim_terms(labels: NDArray[np.uint32], nodes: NDArray[np.int32], codes: Codes, roles: Roles) -> None:
    """From left to right, claim the longest term that starts and ends at the edge of a word."""
    start = 1
    while start < len(codes):
        end = edge = start
        kind = ABSENT
        node = ROOT
        position = start
        while node != ABSENT and roles[position] != END:
            if roles[position] == SPACE:
                node = child_of(nodes, node, label_of(labels, _BLANK))
                newlines = 0
                while node != ABSENT and roles[position] == SPACE:
                    newlines += codes[position] == _NEWLINE
                    position += 1
                if newlines > 1:  # A term may wrap to the next line, but not to the next paragraph.
                    break
                continue
            node = child_of(nodes, node, label_of(labels, codes[position]))
            position += 1
            if value_of(nodes, node) != ABSENT:
                while edge < position:
                    edge = word_end(codes, roles, edge)
                if edge == position:
                    end, kind = position, value_of(nodes, node)
        if kind != ABSENT:
            for position in range(start, end):
                if roles[position] == SPACE:  # However the term is spaced, its key has one blank.
                    codes[position] = 0 if roles[position - 1] == SPACE else _BLANK
            claim(roles, start, end, kind)
        elif DIGIT <= roles[start] <= LATIN:
            while DIGIT <= roles[np.uint64(end)] <= LATIN:
                end += 1
            if may_continue(codes, roles, end):
                end = word_end(codes, roles, end - 1)
        else:
            end = word_end(codes, roles, start) if roles[start] == OTHER_SCRIPT else start + 1
        start = end + (end < len(codes) and roles[np.uint64(end)] == SPACE)
