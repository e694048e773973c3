"""Measure the finding of people: with and without labels, occupations, sub-fields and details.

Usage: python benchmarks/people.py DATA [PART...] [--check]

The parts are fields, more, unknown, chain, paper, occupations, trained, subfields and spans.

DATA holds people/ and papers/, as docs/figures.md describes them. `--check` runs a slice, and fails if a figure drops.
"""

import argparse
import gzip
import json
import random
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from people_tasks import FIELDS, MORE_FIELDS, OCCUPATION_LABELS, SUBFIELD_LABELS, UNKNOWN

from semsieve import Classifier, Document, FieldTerms, PeopleFinder, SememeStore
from semsieve.people.fields import scope
from semsieve.people.profiles.occupations import usual_name
from semsieve.people.profiles.reader import ProfileReader

MOST_IN_FIELD = 0.3
PAPER_GROUPS, DRAWS = ((20, 100), (40, 150), (60, 200)), 20
# The span rules were written with these first sentences in view, so they are not scored.
SEEN_SENTENCES = 300
FLOORS = {
    "economics, English": 0.9,
    "literature, Chinese": 0.76,
    "first": 0.88,
    "name": 0.9,
    "post": 0.8,
    "institution": 0.8,
}


@cache
def records(data, name):
    """Shuffled, since the files' order gives the labels away."""
    with gzip.open(data / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        found = [json.loads(line) for line in lines]
    return found if "spans" in name else random.Random(0).sample(found, len(found))


def profiles(people):
    return [Document(str(row), p["fields"]["name"], p["fields"]["text"]) for row, p in enumerate(people)]


def f1(gold, found):
    return 2 * len(gold & found) / max(len(gold) + len(found), 1)


def is_in(person, labels):
    return not set(person["labels"]).isdisjoint(labels)


@cache
def papers_in(data):
    papers = [*records(data, "papers/csl"), *records(data, "papers/fudan")]
    return [Document("", paper["title"], paper["abstract"], keywords=paper["keywords"]) for paper in papers]


def without_labels(data, tasks, most=None, dictionary=None):
    """At most 30% of the people are in the field. Chinese seeds also get the papers, or the `dictionary` from them."""
    figures, answers = {}, []
    for name, seeds, source, labels, unclear in tasks:
        everyone = records(data, f"people/{source}")[:most]
        others = [person for person in everyone if not is_in(person, labels + unclear)]
        members = [p for p in everyone if is_in(p, labels)][: int(len(others) * MOST_IN_FIELD / (1 - MOST_IN_FIELD))]
        documents, gold = profiles(members + others), set(map(str, range(len(members))))
        papers = [] if most or dictionary or seeds[0].isascii() else papers_in(data)
        asked = dictionary(seeds) if dictionary else {"terms": seeds}
        found = PeopleFinder().fit(documents, **asked, papers=papers).find(documents)
        figures[name] = f1(gold, {person.source for person in found if person.in_field})
        answers += [(person.reliability, person.in_field == (person.source in gold)) for person in found]
        print(f"{name:26} F1 {figures[name]:.3f}", flush=True)
    for low, high in ((0.5, 0.8), (0.8, 0.95), (0.95, 1.01)) if len(tasks) > 1 else ():
        band = [answer for answer in answers if low <= answer[0] < high]
        said, right = map(fmean, zip(*band, strict=True))
        print(f"reliability from {low}: {len(band) / len(answers):.0%} of answers, mean {said:.3f}, right {right:.3f}")
    return figures


def unknown(data):
    """As for a field that the hierarchy lacks: its terms and occupations are taken out."""
    known = scope._known_terms(scope.Hierarchy.bundled(), SememeStore.default())
    for task in (task for task in FIELDS + MORE_FIELDS if task[0] in UNKNOWN):
        rest = {word: term for word, term in known.items() if not term.field.startswith(UNKNOWN[task[0]])}
        with patch.object(scope, "_known_terms", side_effect=lambda *_, rest=rest: dict(rest)):
            without_labels(data, [task])


def chain(data):
    """The Chinese fields from a whole dictionary as `semsieve terms` grows it: with its seeds marked, and without."""
    library, tasks = FieldTerms().fit(papers_in(data)), [t for t in FIELDS + MORE_FIELDS if not t[1][0].isascii()]
    grown = {tuple(seeds): library.grow(seeds).names for _, seeds, *_ in tasks}
    for is_marked in (True, False):

        def dictionary(seeds, is_marked=is_marked):
            return {"terms": grown[tuple(seeds)], "seeds": seeds * is_marked}

        print(f"seeds marked: {is_marked}; mean F1 {fmean(without_labels(data, tasks, None, dictionary).values()):.3f}")


def papers_experiment(data):
    """Trains once on half of the people, and draws the paper's three groups from the other half."""
    for source in ("wiki_fields", "fudan_authors"):
        everyone = records(data, f"people/{source}")
        train, test = everyone[::2], everyone[1::2]
        labels = [person["labels"] for person in train]
        verdicts, documents = ["economics" in own for own in labels], profiles(test)
        members = [str(row) for row, person in enumerate(test) if is_in(person, ["economics"])]
        others = [str(row) for row, person in enumerate(test) if not is_in(person, ["economics"])]
        for title, finder in (
            ("no labels", PeopleFinder().fit(documents, field="economics")),
            ("labels, bayes", PeopleFinder(method="bayes").fit(profiles(train), verdicts)),
            (
                "labels, bayes, dictionary",
                PeopleFinder(method="bayes").fit(profiles(train), verdicts, field="economics"),
            ),
            ("labels", PeopleFinder().fit(profiles(train), verdicts)),
            ("labels, dictionary", PeopleFinder().fit(profiles(train), verdicts, field="economics")),
            ("field names, dictionary", PeopleFinder().fit(profiles(train), labels, field="economics")),
        ):
            found, chance, means = {p.source for p in finder.find(documents) if p.in_field}, random.Random(0), []
            for inside, total in PAPER_GROUPS:
                draws = [
                    (set(chance.sample(members, inside)), set(chance.sample(others, min(total - inside, len(others)))))
                    for _ in range(DRAWS)
                ]
                means.append(fmean(f1(gold, found & (gold | rest)) for gold, rest in draws))
            print(f"{source:14} {title:26} F1", *(f"{mean:.3f}" for mean in means), flush=True)


def several_labels(title, people, answers):
    """An answer of None has no place among the labels. It is wrong if it comes first, and otherwise passed over."""
    gold = {(row, label) for row, person in enumerate(people) for label in person["labels"]}
    found = {(row, label) for row, own in enumerate(answers) for label in own if label}
    first = fmean(bool(own) and own[0] in person["labels"] for person, own in zip(people, answers, strict=True))
    print(
        f"{title:26} first right {first:.3f}, micro F1 {f1(gold, found):.3f},",
        f"no answer {fmean(not own for own in answers):.3f}",
        flush=True,
    )
    return {"first": first}


def occupations(data, most=None):
    people = records(data, "people/wiki_occupations")[:most]
    found = {person.source: person.occupations for person in PeopleFinder().find(profiles(people))}
    stated = [found.get(str(row), ()) for row in range(len(people))]
    answers = [
        [OCCUPATION_LABELS.get(name) or OCCUPATION_LABELS.get(usual_name(name)) for name in own] for own in stated
    ]
    several_labels("as installed, mapped only", people, [list(filter(None, own)) for own in answers])
    tested = [row for row, person in enumerate(people) if person["split"] == "test"]
    several_labels("as installed, test split", [people[row] for row in tested], [answers[row] for row in tested])
    return several_labels("as installed", people, answers)


def trained_occupations(data):
    everyone = records(data, "people/wiki_occupations")
    train, test = ([person for person in everyone if person["split"] == split] for split in ("train", "test"))
    for method in ("combined", "bilstm"):
        model = Classifier(method).fit([p["fields"]["text"] for p in train], [p["labels"] for p in train])
        several_labels(
            f"trained, {method}", test, [a.labels for a in model.classify([p["fields"]["text"] for p in test])]
        )


def subfields(data):
    people = records(data, "people/wiki_economists")
    found = {
        p.source: p.subfields for p in PeopleFinder().fit(profiles(people), field="economics").find(profiles(people))
    }
    several_labels(
        "sub-fields",
        people,
        [[SUBFIELD_LABELS.get(name) for name in found.get(str(row), ())] for row in range(len(people))],
    )


def spans(data):
    """A span is right if its kind and both of its ends are."""
    reader, kinds = ProfileReader(SememeStore.default()), {"NAME": "name", "TITLE": "post", "ORG": "institution"}
    gold, found = set(), set()
    for row, sentence in enumerate(records(data, "people/spans/resumes")[SEEN_SENTENCES:]):
        gold |= {(kinds.get(kind), row, start, end) for start, end, kind in sentence["spans"]}
        found |= {(span.kind, row, span.start, span.end) for span in reader.details.spans(sentence["text"])}
        if name := reader.names.leading(sentence["text"]):
            found.add(("name", row, name.start, name.end))
    figures = {
        kind: f1(*({span for span in side if span[0] == kind} for side in (gold, found))) for kind in kinds.values()
    }
    sizes = Counter(span[0] for span in gold)
    print(*(f"{kind} F1 {figure:.3f} of {sizes[kind]:,}" for kind, figure in figures.items()), sep="; ")
    return figures


PARTS = {
    "fields": lambda data: without_labels(data, FIELDS),
    "more": lambda data: without_labels(data, MORE_FIELDS),
    "unknown": unknown,
    "chain": chain,
    "paper": papers_experiment,
    "occupations": occupations,
    "trained": trained_occupations,
    "subfields": subfields,
    "spans": spans,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--check", action="store_true")
    args = parser.parse_args()
    if args.check:
        figures = without_labels(args.data, [task for task in FIELDS if task[0] in FLOORS], 800)
        figures |= occupations(args.data, 1000) | spans(args.data)
        if low := [name for name, floor in FLOORS.items() if figures[name] < floor]:
            raise SystemExit(f"below the floor: {', '.join(low)}")
        return
    for part in args.parts:
        PARTS[part](args.data)


if __name__ == "__main__":
    main()
