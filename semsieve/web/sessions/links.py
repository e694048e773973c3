"""The small part of a graph that links one candidate to the seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from semsieve.web.sessions.texts import Texts, heading_of

# More than these do not fit a small picture.
_MOST_LINKS, _MOST_SEEDS = 3, 3
# Among so many texts that use a term, some also use a seed if any does.
_MOST_TEXTS = 200
_SUBJECT = ("subject",)


@dataclass(frozen=True)
class Node:
    """`kind` is candidate, seed, list, wrapper, topic, sememe, text or subject. `depth` is 0 for the candidate."""

    kind: str
    label: str
    source: str
    depth: int


@dataclass(frozen=True)
class Links:
    """The candidate is the first node. An edge has the places of two nodes."""

    nodes: list[Node]
    edges: list[tuple[int, int]]


def links_in_graph(graph: Any, name: str) -> Links:
    """What holds the candidate together with the most seeds, or else the shortest way to a seed."""
    import networkx

    kinds = dict(graph.nodes(data="kind"))
    start = next(node for node, kind in kinds.items() if kind == "candidate" and graph.nodes[node]["label"] == name)
    seeds_of = {link: [node for node in graph[link] if kinds[node] == "seed"] for link in graph[start]}
    links = sorted(filter(seeds_of.get, seeds_of), key=lambda link: (kinds[link] == "wrapper", -len(seeds_of[link])))
    links = links[:_MOST_LINKS]
    seeds = list(dict.fromkeys(seed for link in links for seed in seeds_of[link]))[:_MOST_SEEDS]
    layers = [[start], links, seeds]
    if not links:
        paths = [path for end, path in networkx.shortest_path(graph, start).items() if kinds[end] == "seed"]
        layers = [[node] for node in min(paths, key=len, default=[start])]
    return _links(graph, layers)


def links_by_texts(texts: Texts, name: str, seeds: Sequence[str]) -> Links:
    """A field's term is linked to the seeds by texts that use both, or else by its texts' nearness to theirs."""
    import networkx

    graph = networkx.Graph()
    graph.add_node(name, kind="candidate", label=name)
    graph.add_nodes_from((seed, {"kind": "seed", "label": seed}) for seed in seeds)
    rows = np.flatnonzero(texts.matching(name) & texts.is_first).tolist()[:_MOST_TEXTS]
    for row, mentioned in zip(rows, texts.mentioned(rows, seeds), strict=True):
        graph.add_node(row, kind="text", label=heading_of(texts.contents[row]), source=texts.document(row).id)
        graph.add_edges_from((row, other) for other in (name, *mentioned))
    if not any(graph[seed] for seed in seeds):
        graph.add_node(_SUBJECT, kind="subject", label="")
        graph.add_edges_from((_SUBJECT, other) for other in (*rows, *seeds))
        return _links(graph, [[name], rows[:_MOST_LINKS], [_SUBJECT] * bool(rows), [*seeds[:_MOST_SEEDS]] * bool(rows)])
    return links_in_graph(graph, name)


def _links(graph: Any, layers: Sequence[Sequence[object]]) -> Links:
    places = {node: at for at, node in enumerate(node for layer in layers for node in layer)}
    nodes = [
        Node(graph.nodes[node]["kind"], graph.nodes[node]["label"], graph.nodes[node].get("source", ""), depth)
        for depth, layer in enumerate(layers)
        for node in layer
    ]
    edges = [(places[one], places[other]) for one, other in graph.subgraph(places).edges]
    return Links(nodes, [(one, other) for one, other in edges if nodes[one].depth != nodes[other].depth])
