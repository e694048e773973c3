"""What each signal adds to a candidate's score, by the step that gives it. docs/expand.md says how these were set.

A signal has four weights: for the first round and for later ones in a large corpus, then the same in a small one. The
first round has only the seeds, so it leans on what every seed agrees to. A small corpus leans on its lists.
"""

from collections.abc import Collection

WEIGHTS: dict[str, dict[str, tuple[float, float, float, float]]] = {
    "wrappers": {
        "walk": (0.05, 0.01, 0, 0.12),
        "enclosed with members": (3.8, 2.9, 3.3, 0),
    },
    "lists": {
        "listed with several seeds": (1.3, 0.41, 4.8, 6.7),
        "listed with many": (2, 3.7, 2.9, 2.5),
        "listed with every seed": (0.24, 0, 0.68, 0.89),
    },
    "topics": {
        "topics": (1.2, 0.18, 0, 0),
        "topics of every seed": (4, 2.8, 0, 0),
    },
    "propagation": {
        "label of its best list": (0, 1.7, 1.6, 1.3),
        "label": (0.43, 1.5, 0, 0),
    },
    "contexts": {
        "contexts": (0.24, 0.33, 0, 0),
        "contexts of every seed": (2.4, 1.3, 0, 0),
    },
    "classes": {
        "classes": (0.22, 0.11, 0, 0),
        "names the class": (-4.2, -1.3, -4.4, -7.1),
    },
    "documents": {
        "documents": (0.18, 0.25, 0, 0),
        "documents of several seeds": (1.2, 0.71, 0, 0),
    },
    "store": {
        "kind": (1.9, 1.2, 3.6, 1.2),
        "kind that members agree on": (4.3, 3.6, 6.4, 3.9),
        "defined": (0.24, 0.57, 0, 0),
    },
    "vectors": {
        "vector": (0, 0.95, 0, 1.2),
        "vector of every seed": (3.7, 2.1, 4.8, 5.2),
        "no vector": (-0.58, -0.39, 0, 0),
    },
    "form": {
        "same ending": (0.63, 1.2, 0, 0),
        "all the same ending": (1.5, 1.3, 0.46, 0),
        "other case": (-2.1, -1.7, -4.4, -3.4),
        "other script": (-0.03, -0.48, -3.5, -4),
        "other length": (-0.69, -0.27, -2.9, -3.5),
        "other number of words": (-0.7, -0.41, -0.8, -1.8),
        "other number": (-1.5, -1.2, -0.22, -0.29),
        "commoner": (-0.18, -0.38, 0, 0),
        "uses": (-0.11, -0.17, -1.2, -0.95),
        "verb": (-1, -1, 0, 0),
        "plain boundaries": (0.37, 0.02, 0, 0),
    },
}


def weights_for(scarcity: float, is_later: bool, without: Collection[str]) -> dict[str, float]:
    used = (signals for step, signals in WEIGHTS.items() if step not in without)
    return {
        name: (1 - scarcity) * weights[is_later] + scarcity * weights[2 + is_later]
        for signals in used
        for name, weights in signals.items()
    }
