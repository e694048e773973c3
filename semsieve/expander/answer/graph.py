"""The graph behind an answer, for networkx: seeds, candidates, wrappers, lists and topics."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from semsieve.expander.answer.evidence import LIST_KINDS, best_lists, label_texts, sentences
from semsieve.expander.indexing.index import Index
from semsieve.expander.ranking.ranker import Ranking
from semsieve.expander.ranking.topics import topics_of_lists
from semsieve.expander.results import Entry
from semsieve.expander.sparse import Rows
from semsieve.storage.arrays import Ints

if TYPE_CHECKING:
    import networkx

# More of these make a fuller picture and a heavier file.
_LISTS_AN_ENTRY, _WRAPPERS, _TOPIC_WORDS = 5, 50, 5
_LEAST_TOPIC_SHARE = 0.15
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def new_graph(seeds: Sequence[str], entries: Sequence[Entry]) -> "networkx.Graph":
    """Only the names, as the nodes name-0, name-1 and so on, the seeds first."""
    import networkx

    graph = networkx.Graph()
    for at, seed in enumerate(seeds):
        add_node(graph, f"name-{at}", "seed", seed, score=1.0)
    for at, entry in enumerate(entries, len(seeds)):
        add_node(graph, f"name-{at}", "candidate", entry.name, score=entry.score, aliases="; ".join(entry.aliases))
    return graph


def add_node(graph: "networkx.Graph", node: str, kind: str, label: str, **more: str | float) -> None:
    values = {"kind": kind, "label": label, **more}
    graph.add_node(
        node,
        **{key: _NOT_IN_XML.sub("\ufffd", value) if isinstance(value, str) else value for key, value in values.items()},
    )


def graph_of(index: Index, ranking: Ranking, chosen: Ints, entries: Sequence[Entry]) -> "networkx.Graph":
    """`chosen` has each entry's position in the pool."""
    graph = new_graph(index.spellings(ranking.members.seeds), entries)
    shown = np.append(np.arange(ranking.members.seed_count), chosen)

    def link(kind: str, numbers: Ints, holds: Rows) -> None:
        pairs = zip(numbers[holds.row_numbers()], holds.columns, strict=True)
        graph.add_edges_from(((f"{kind}-{number}", f"name-{name}") for number, name in pairs), weight=1.0)

    wrappers = ranking.wrappers.numbers[:_WRAPPERS]
    encloses = index.wrappers.by_feature.part(wrappers, ranking.names[shown])
    rows, firsts = np.unique(encloses.row_numbers(), return_index=True)
    places = index.wrappers.places_of(wrappers[rows], ranking.names[shown[encloses.columns[firsts]]])
    for number, text, document in zip(
        wrappers[rows], sentences(index, places)[0], index.corpus.documents_of(places), strict=True
    ):
        add_node(graph, f"wrapper-{number}", "wrapper", text, source=index.corpus.ids[document])
    link("wrapper", wrappers, encloses)

    rows = np.unique(best_lists(index, ranking, shown, _LISTS_AN_ENTRY)[1])
    lists = ranking.lists.numbers[rows]
    for number, row, label in zip(lists, rows, label_texts(index, lists), strict=True):
        shape, source = LIST_KINDS[index.lists.kinds[number]], index.corpus.ids[index.lists.documents[number]]
        add_node(graph, f"list-{number}", "list", label or shape, score=float(ranking.labels.lists[row]), source=source)
    link("list", lists, ranking.holds.part(rows, shown))

    shares = topics_of_lists(index, lists)
    is_linked = shares >= _LEAST_TOPIC_SHARE
    is_linked[np.arange(len(lists)), shares.argmax(axis=1)] = len(index.topics.vocabulary) > 0
    for row, topic in np.argwhere(is_linked).tolist():
        if f"topic-{topic}" not in graph:
            words = (index.corpus.words[word] for word in index.topics.leading_words(topic, _TOPIC_WORDS))
            add_node(graph, f"topic-{topic}", "topic", " ".join(words))
        graph.add_edge(f"list-{lists[row]}", f"topic-{topic}", weight=round(float(shares[row, topic]), 3))
    return graph
