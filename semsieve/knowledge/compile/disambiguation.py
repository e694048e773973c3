"""Choose among the senses of a gloss's words by the sememes of the words around them."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from semsieve.knowledge.matrices import keep_heaviest, row_numbers, unit_rows, with_values
from semsieve.text.threads import map_in_threads

# Below 1, the context can overturn WordNet's counts, which come from American prose of the 1960s.
PRIOR_POWER = 0.85
# Agreement below this is chance. The lower it is, the more the context counts against the prior.
CHANCE_AGREEMENT = 0.07
AGREEMENT_POWER = 1.5
# A word's weaker sememes add little to a context, and most of the work.
CONTEXT_SEMEMES = 16
_CONTEXTS_AT_ONCE = 512


def weigh_senses(
    candidates: csr_array,
    terms: NDArray[np.int32],
    owners: NDArray[np.int32],
    contexts: csr_array,
    term_priors: csr_array,
    definitions: csr_array,
) -> csr_array:
    """Turn the priors in `candidates`, mentions by synsets, into chances given each mention's context.

    Mention `m` is of `terms[m]`, and its context is row `owners[m]` of `contexts`, which weighs terms. `owners` ascend.
    `definitions` is synsets by sememes.
    """
    meanings = unit_rows(keep_heaviest(term_priors @ definitions, CONTEXT_SEMEMES))
    mentions = row_numbers(candidates)
    is_ambiguous = np.diff(candidates.indptr)[mentions] > 1
    synsets, mentions = candidates.indices[is_ambiguous], mentions[is_ambiguous]
    cell_terms, cell_owners = terms[mentions], owners[mentions]

    # A term is no evidence about itself: it would only repeat its prior.
    pairs, pair_of_cell = np.unique(cell_terms.astype(np.int64) << 32 | synsets, return_inverse=True)
    alone = eye_array(meanings.shape[0], dtype=np.float32, format="csr")
    own_agreement = _agreement(alone, meanings, pairs >> 32, definitions, pairs & 0xFFFFFFFF)[pair_of_cell]
    own_weight = contexts[owners, terms][mentions]
    agreement = np.zeros(candidates.nnz)
    agreement[is_ambiguous] = _agreement(contexts, meanings, cell_owners, definitions, synsets)
    agreement[is_ambiguous] -= own_weight * own_agreement

    support = (CHANCE_AGREEMENT + np.maximum(agreement, 0)) ** AGREEMENT_POWER
    return unit_rows(with_values(candidates, candidates.data**PRIOR_POWER * support), norm=1)


def _agreement(
    contexts: csr_array,
    meanings: csr_array,
    rows: NDArray[np.integer],
    definitions: csr_array,
    synsets: NDArray[np.integer],
) -> NDArray[np.float64]:
    """The dot product of `contexts[rows[i]] @ meanings` and `definitions[synsets[i]]`, for ascending `rows`."""
    used, rows = np.unique(rows, return_inverse=True)

    def of_block(first: int) -> NDArray[np.float64]:
        start, end = np.searchsorted(rows, [first, first + _CONTEXTS_AT_ONCE])
        dense = (contexts[used[first : first + _CONTEXTS_AT_ONCE]] @ meanings).toarray()
        chosen = definitions[synsets[start:end]]
        cells = row_numbers(chosen)
        shared = dense[rows[start:end][cells] - first, chosen.indices] * chosen.data
        return np.bincount(cells, shared, end - start).astype(np.float64)

    return np.concatenate([np.empty(0), *map_in_threads(of_block, range(0, len(used), _CONTEXTS_AT_ONCE))])
