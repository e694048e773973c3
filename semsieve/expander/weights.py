"""What each signal adds to a candidate's score, by the step that gives it. docs/expand.md says how these were set.

A signal has four weights: for the first round and for later ones in a large corpus, then the same in a small one. The
first round has only the seeds, so it leans on what every seed agrees to. A small corpus leans on its lists.
"""

from collections.abc import Collection

WEIGHTS: dict[str, dict[str, tuple[float, float, float, float]]] = {
    "wrappers": {
        "walk": (0.05, 0.05, 0, 0.03),
        "enclosed with members": (4, 2.6, 3.3, 0.25),
    },
    "lists": {
        "listed with several members": (0.48, 0, 2.3, 3.1),
        "listed with several seeds": (0.48, 0.44, 2.3, 5.4),
        "listed with many": (2, 3.5, 2.8, 2),
        "listed with every seed": (0.29, 0, 0.71, 0.73),
    },
    "topics": {
        "topics": (1.2, 0, 0, 0),
        "topics of every seed": (4.1, 3, 0, 0),
    },
    "propagation": {
        "label of its best list": (0, 1.3, 1.5, 0),
        "label": (0.25, 1.7, 0, 1),
    },
    "contexts": {
        "contexts": (0.24, 0.35, 0, 0),
        "contexts of every seed": (2.4, 0.91, 0, 0),
    },
    "classes": {
        "classes": (0.23, 0.12, 0, 0),
        "names the class": (-4.2, -1.3, -4, -4),
    },
    "documents": {
        "documents": (0.18, 0.22, 0, 0),
        "documents of several seeds": (1.2, 0.81, 0, 0),
    },
    "store": {
        "kind": (1.9, 1.2, 3.6, 1.5),
        "kind that members agree on": (4.3, 3.7, 6.5, 2),
        "defined": (0.26, 0.66, 0, 0),
    },
    "vectors": {
        "vector": (0, 0.72, 0, 0.66),
        "vector of every seed": (3.7, 2.4, 3, 3),
        "no vector": (-0.57, -0.47, 0, 0),
    },
    "form": {
        "same ending": (0.63, 1.2, 0, 0),
        "all the same ending": (1.5, 1.1, 0.44, 2),
        "is the ending itself": (-10, -10, -40, -40),
        "other case": (-2.1, -1.8, -2, -2),
        "other script": (-0.03, -0.22, -1, -1),
        "other length": (-0.7, -0.25, -1, -1),
        "other number of words": (-0.69, -0.36, -0.5, -0.5),
        "other number": (-1.5, -1.3, -0.21, -0.26),
        "commoner": (-0.18, -0.4, 0, 0),
        "uses": (-0.11, -0.13, -0.6, -0.4),
        "verb": (-1, -0.96, 0, 0),
        "plain boundaries": (0.36, 0.04, 0, 0),
    },
}


def weights_for(scarcity: float, is_later: bool, without: Collection[str]) -> dict[str, float]:
    used = (signals for step, signals in WEIGHTS.items() if step not in without)
    return {
        name: (1 - scarcity) * weights[is_later] + scarcity * weights[2 + is_later]
        for signals in used
        for name, weights in signals.items()
    }
