"""The first step of segmentation: forward maximum match against the field dictionary."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from semsieve.text.characters import DIGIT, END, HAN, HAN_NUMERAL, LATIN, OTHER_SCRIPT, SPACE, Codes, Roles, claim
from semsieve.text.compiled import kernel, lengths_of
from semsieve.text.folding import Folding
from semsieve.text.keys import code_points, string_of
from semsieve.text.tokens import Kind
from semsieve.text.trie import ABSENT, ROOT, VALUE, Trie, child_of
from semsieve.text.word_boundaries import word_end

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
    codes, roles, _, _ = folding.fold_chunk(code_points("".join(terms)), lengths_of(terms))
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
        end = edge = word_end(codes, roles, start)
        kind = ABSENT
        node = ROOT
        position = start
        while node != ABSENT and roles[position] != END:
            if roles[position] == SPACE:
                node = child_of(labels, nodes, node, _BLANK)
                newlines = 0
                while node != ABSENT and roles[position] == SPACE:
                    newlines += codes[position] == _NEWLINE
                    position += 1
                if newlines > 1:  # A term may wrap to the next line, but not to the next paragraph.
                    break
                continue
            node = child_of(labels, nodes, node, codes[position])
            position += 1
            if node != ABSENT and nodes[node, VALUE] != ABSENT:
                while edge < position:
                    edge = word_end(codes, roles, edge)
                if edge == position:
                    end, kind = position, nodes[node, VALUE]
        if kind != ABSENT:
            for position in range(start, end):
                if roles[position] == SPACE:  # However the term is spaced, its key has one blank.
                    codes[position] = 0 if roles[position - 1] == SPACE else _BLANK
            claim(roles, start, end, kind)
        start = end
