"""The lists and sentences that show each entry."""

from collections.abc import Sequence

import numpy as np

from semsieve.expander.indexing.index import Index
from semsieve.expander.ranking.ranker import Ranking
from semsieve.expander.reading.corpus import AFTER_SPACE, CAPITAL, ENUMERATION, SECTION, STARTS_LINE, Corpus
from semsieve.expander.reading.words import POINT, SENTENCE_END
from semsieve.expander.results import Evidence
from semsieve.storage.arrays import Bools, Ints, ranges, run_starts

LIST_KINDS = ("list", "column", "row", "paragraph", "enumeration", "section")
_LISTS_SHOWN, _MEMBERS_SHOWN = 3, 3
# Tokens shown on either side of a name, where its sentence is longer.
_REACH = 16
_SHORTEST_SENTENCE = 4


def evidence_for(index: Index, ranking: Ranking, chosen: Ints) -> list[tuple[Evidence, ...]]:
    """For each position in the pool: its best lists, and a sentence if those are not sentences already."""
    names = ranking.names[chosen]
    owners, rows = best_lists(index, ranking, chosen, _LISTS_SHOWN)
    numbers = ranking.lists.numbers[rows]
    kinds = index.lists.kinds[numbers]
    places = index.lists.members.places_of(numbers, names[owners])
    in_prose = kinds == ENUMERATION
    quoted = iter(sentences(index, places[in_prose])[0])
    summaries = iter(_summaries(index, ranking, rows[~in_prose], chosen[owners[~in_prose]]))
    found: list[dict[str, Evidence]] = [{} for _ in names]
    for owner, kind, source in zip(owners.tolist(), kinds.tolist(), _sources(index.corpus, places), strict=True):
        text = next(quoted if kind == ENUMERATION else summaries)
        found[owner].setdefault(text, Evidence(LIST_KINDS[kind], text, source))

    lacking = (np.bincount(owners[in_prose], minlength=len(names)) == 0).nonzero()[0]
    places = _telling_places(index, ranking, names[lacking])
    texts, lengths = sentences(index, places)
    is_sentence = lengths - index.names.examples.sizes[names[lacking]] >= _SHORTEST_SENTENCE
    for owner, text, source, tells in zip(
        lacking.tolist(), texts, _sources(index.corpus, places), is_sentence, strict=True
    ):
        if tells or not found[owner]:
            found[owner].setdefault(text, Evidence("sentence", text, source))
    return [tuple(shown.values()) for shown in found]


def best_lists(index: Index, ranking: Ranking, chosen: Ints, most: int) -> tuple[Ints, Ints]:
    """Pairs of a position in `chosen` and a row of `ranking.lists`: lists with seeds first, then by their label."""
    held, is_section = (
        ranking.holds.dense(len(ranking.members.names)),
        index.lists.kinds[ranking.lists.numbers] == SECTION,
    )
    seeds_held = held[:, : ranking.members.seed_count].sum(axis=1)
    order = np.lexsort((-ranking.labels.lists, -np.minimum(seeds_held, 2), is_section))
    rows, owners = ranking.holds.part(order, chosen).by_column()
    # A member's own lists say nothing of it unless they hold another member.
    tells = held.sum(axis=1)[order[rows]] > (chosen[owners] < held.shape[1])
    owners, rows = owners[tells], order[rows[tells]]
    kept = np.where(is_section[rows], _among_first(owners, 1), _among_first(owners, most))
    return owners[kept], rows[kept]


def sentences(index: Index, places: Ints) -> tuple[list[str], Ints]:
    """The sentence around each token, cut short with … where it is long, and its number of tokens."""
    corpus = index.corpus
    tokens = places[:, None] + np.arange(-_REACH, _REACH + 2)
    flags = corpus.flags.take(tokens, mode="clip")
    before = index.words.roles[corpus.stream.take(tokens - 1, mode="clip")]
    after_stop = (before == POINT) & (flags & (CAPITAL | AFTER_SPACE) == CAPITAL | AFTER_SPACE)
    after_stop &= corpus.widths.take(tokens - 2, mode="clip") > 2
    opens = (flags & STARTS_LINE > 0) | (before == SENTENCE_END) | after_stop | (tokens >= len(corpus.stream))
    backward, forward = opens[:, _REACH::-1], opens[:, _REACH + 1 :]
    firsts = places - np.where(backward.any(axis=1), backward.argmax(axis=1), _REACH)
    lasts = places + np.where(forward.any(axis=1), forward.argmax(axis=1), _REACH)
    parts = zip(backward.any(axis=1), corpus.quote_between(firsts, lasts), forward.any(axis=1), strict=True)
    return [f"{'' if starts else '…'}{text}{'' if ends else '…'}" for starts, text, ends in parts], lasts + 1 - firsts


def _summaries(index: Index, ranking: Ranking, rows: Ints, shown: Ints) -> list[str]:
    """As in "Country: Canada, France, Japan and 49 more", with some members that the list holds and the name shown."""
    count = len(ranking.members.names)
    distinct, which = np.unique(rows, return_inverse=True)
    members = index.spellings(ranking.members.names)
    held = [
        row.nonzero()[0][: _MEMBERS_SHOWN + 1].tolist()
        for row in ranking.holds.part(distinct, np.arange(count)).dense()
    ]
    labels = label_texts(index, ranking.lists.numbers[distinct])
    texts = []
    names, sizes = index.spellings(ranking.names[shown]), ranking.lists.sizes[rows].tolist()
    for at, position, name, size in zip(which.tolist(), shown.tolist(), names, sizes, strict=True):
        items = [*[members[member] for member in held[at] if member != position][:_MEMBERS_SHOWN], name]
        rest = f" and {size - len(items):,} more" if size > len(items) else ""
        texts.append(f"{labels[at]}{': ' if labels[at] else ''}{', '.join(items)}{rest}")
    return texts


def label_texts(index: Index, lists: Ints) -> Sequence[str]:
    labels = index.lists.labels[lists]
    return [text if label >= 0 else "" for label, text in zip(labels, index.spellings(labels), strict=True)]


def _telling_places(index: Index, ranking: Ranking, names: Ints) -> Ints:
    """A mention of each name: in the best wrapper that encloses it, else in a seed's document, else any."""
    places = index.names.examples.starts[names]
    documents = index.documents.by_name.sum(ranking.members.names, ranking.members.weights).best(200)
    for table, features in ((index.documents, documents), (index.wrappers, ranking.wrappers.numbers)):
        rows, owners = table.by_feature.part(features, names).by_column()
        firsts = run_starts(owners)
        owners = owners[firsts]
        found = table.places_of(features[rows[firsts]], names[owners])
        in_prose = index.corpus.flags[found] & STARTS_LINE == 0
        places[owners[in_prose]] = found[in_prose]
    return places


def _among_first(sorted_owners: Ints, most: int) -> Bools:
    sizes = np.bincount(sorted_owners)
    return ranges(np.zeros_like(sizes), sizes) < most


def _sources(corpus: Corpus, places: Ints) -> list[str]:
    return corpus.ids.take(corpus.documents_of(places))
