"""Read the hidden Markov model that jieba publishes, as text: its pickles are never opened, nor its code run."""

import ast
import re

import numpy as np

from semsieve.knowledge.compile.folding import compile_folding
from semsieve.knowledge.compile.package_files import package_file
from semsieve.text.viterbi import BEGIN, CHARACTER_COUNT, FINAL, FIRST_CHARACTER, MIDDLE, SINGLE, HiddenMarkovModel

_STATES = {"B": BEGIN, "M": MIDDLE, "E": FINAL, "S": SINGLE}
_STATE_TABLE = re.compile(r"'([BMES])': \{([^}]*)\}")
_EMISSION = re.compile(r"'\\u(\w{4})': (-[\d.]+)")
# The log probability of what the model never saw: below all that it did see, yet finite, so that some path exists.
_UNSEEN = -20.0
# Charged for each word that the model makes up. More leaves names in pieces; less glues short words together.
_NEW_WORD_PENALTY = 2.0


def compile_hidden_markov_model() -> HiddenMarkovModel:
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
    return HiddenMarkovModel(start, transitions, emissions)


def _table_text(name: str) -> str:
    return package_file("jieba", "finalseg", f"prob_{name}.py").read_text(encoding="utf-8").partition("P=")[2]
