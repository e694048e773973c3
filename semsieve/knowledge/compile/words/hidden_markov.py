"""Read the hidden Markov model that jieba publishes, as text: its pickles are never opened, nor its code run."""

import ast
import math
import re
from collections.abc import Mapping

import numpy as np

from semsieve.knowledge.compile.lexicons.package_files import package_file
from semsieve.knowledge.compile.words.folding import compile_folding
from semsieve.text.viterbi import BEGIN, CHARACTER_COUNT, FINAL, FIRST_CHARACTER, MIDDLE, SINGLE, HiddenMarkovModel

_STATES = {"B": BEGIN, "M": MIDDLE, "E": FINAL, "S": SINGLE}
_STATE_TABLE = re.compile(r"'([BMES])': \{([^}]*)\}")
_EMISSION = re.compile(r"'\\u(\w{4})': (-[\d.]+)")
# The log probability of what the model never saw: below all that it did see, yet finite, so that some path exists.
_UNSEEN = -20.0
# Charged for each word that the model makes up. More leaves names in pieces; less glues short words together.
_NEW_WORD_PENALTY = 1.0
# A character that makes up more than this share of all words by itself (我, 在, 也) is seldom part of a new one. It is
# favoured as a word alone by its share over this one, to this power.
_COMMON_SHARE, _COMMON_POWER = 3e-4, 2.0


def compile_hidden_markov_model(counts: Mapping[str, int]) -> HiddenMarkovModel:
    """`counts` is the general dictionary, whose leftovers the model will be given."""
    start = np.full(len(_STATES), _UNSEEN, np.float32)
    for state, value in ast.literal_eval(_table_text("start")).items():
        start[_STATES[state]] = max(value, _UNSEEN)

    transitions = np.full((len(_STATES), len(_STATES)), _UNSEEN, np.float32)
    for state, following in ast.literal_eval(_table_text("trans")).items():
        for next_state, value in following.items():
            transitions[_STATES[state], _STATES[next_state]] = value
    transitions[:, FINAL] -= _NEW_WORD_PENALTY

    emissions = np.full((CHARACTER_COUNT, len(_STATES)), _UNSEEN, np.float32)
    for state, table in _STATE_TABLE.findall(_table_text("emit")):
        entries = _EMISSION.findall(table)
        folded = compile_folding().fold("".join(chr(int(code, 16)) for code, _ in entries))
        for character, (_, value) in zip(folded, entries, strict=True):
            if 0 <= (row := ord(character) - FIRST_CHARACTER) < CHARACTER_COUNT:
                emissions[row, _STATES[state]] = max(float(value), emissions[row, _STATES[state]])
    common_count = _COMMON_SHARE * sum(counts.values())
    for row in range(CHARACTER_COUNT):
        if (count := counts.get(chr(FIRST_CHARACTER + row), 0)) > common_count:
            emissions[row, SINGLE] += _COMMON_POWER * math.log(count / common_count)
    return HiddenMarkovModel(start, transitions, emissions)


def _table_text(name: str) -> str:
    return package_file("jieba", "finalseg", f"prob_{name}.py").read_text(encoding="utf-8").partition("P=")[2]
