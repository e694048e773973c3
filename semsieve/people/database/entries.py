"""One person, put together from all their mentions and from corrections."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from semsieve.people.database.schema import storable
from semsieve.people.fields.hierarchy import plain
from semsieve.people.person import Evidence, Finding, Person, PersonProfile
from semsieve.people.profiles.occupations import usual_name

CORRECTABLE = ("in_field", "name", "field", "subfield", "occupations", "post", "institution")
_MOST_EVIDENCE = 8


@dataclass(frozen=True, slots=True)
class Entry(Person):
    """A person in the database. `question` names the field that `in_field` is about.

    `columns` are those of the person's records that were not read as their profile.
    """

    id: int
    sources: tuple[str, ...]
    question: str
    is_corrected: bool
    columns: Mapping[str, Any]

    def as_result(self, as_cells: bool) -> dict[str, Any]:
        """What is written beside `columns`. A spreadsheet's cells get the evidence as text, and no details."""
        result = {"id": self.id} | self.to_dict()
        del result["columns"]
        if as_cells:
            result["evidence"] = list(map(str, self.evidence))
            del result["details"]
        return result


class Mention(NamedTuple):
    """`findings` go by question, the latest last."""

    profile: PersonProfile
    findings: dict[str, Finding]
    columns: Mapping[str, Any]


def entry_of(id: int, mentions: Sequence[Mention], correction: Mapping[str, Any]) -> Entry:
    """It answers the latest question whose field the person is in, or else the latest."""
    verdicts: Mapping[str, bool] = correction.get("in_field", {})
    answers = {
        question: _finding(question, mentions, verdicts.get(question))
        for mention in mentions
        for question in mention.findings
    }
    question = max(reversed(answers), key=lambda question: answers[question].in_field)
    profile = mentions[0].profile
    if len(mentions) > 1:
        fullest = sorted((mention.profile for mention in mentions), key=lambda profile: -len(profile.text))
        details = {(detail.kind, detail.value): detail for profile in fullest for detail in profile.details}
        profile = replace(fullest[0], details=tuple(details.values()))
    entry = Entry.of(
        profile,
        answers[question],
        id=id,
        sources=tuple(dict.fromkeys(mention.profile.source for mention in mentions)),
        question=question,
        is_corrected=bool(correction),
        columns={name: value for mention in mentions for name, value in mention.columns.items()},
    )
    changes: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in correction.items()
        if name != "in_field"
    }
    if "subfield" in changes:
        changes["subfields"] = (changes["subfield"],) if changes["subfield"] else ()
    return replace(entry, **changes) if changes else entry


def _finding(question: str, mentions: Sequence[Mention], verdict: bool | None) -> Finding:
    """A page that shows someone to be in the field outweighs one that does not."""
    found = [mention.findings[question] for mention in mentions if question in mention.findings]
    best = found[0]
    if len(found) > 1:
        found.sort(key=lambda finding: (not finding.in_field, not finding.field, -finding.reliability))
        best = found[0]
        agreeing = [finding for finding in found if finding.field == best.field]
        subfields = dict.fromkeys(name for finding in agreeing for name in finding.subfields)
        evidence = dict.fromkeys(quote for finding in found for quote in finding.evidence)
        occupations = {usual_name(name): name for finding in found for name in finding.occupations}
        best = replace(
            best,
            subfields=tuple(subfields),
            occupations=tuple(occupations.values()),
            evidence=tuple(evidence)[:_MOST_EVIDENCE],
        )
    if verdict is None:
        return best
    if verdict != best.in_field:
        field, *named = question.split("/")
        best = replace(
            best, in_field=verdict, field=field if verdict else None, subfields=tuple(named) if verdict else ()
        )
    return replace(best, reliability=1.0, evidence=(Evidence("correction", "decided by the user", ""), *best.evidence))


def row_of(entry: Entry, mentions: Sequence[Mention], correction: Mapping[str, Any]) -> tuple[Any, ...]:
    """The columns of `people`, from `name` to `words`."""
    verdicts = correction.get("in_field", {})
    earlier = [
        finding
        for mention in mentions
        for question, finding in mention.findings.items()
        if finding.in_field and question != entry.question and verdicts.get(question, True)
    ]
    fields = [entry.field, *entry.subfields, *(name for found in earlier for name in (found.field, *found.subfields))]
    fields += [entry.question, *re.split("/|, ", entry.question)] if entry.in_field else []
    tags = [f"field:{name}" for name in fields if name]
    tags += [f"occupation:{usual_name(name)}" for name in entry.occupations]
    places = [entry.institution, *(detail.value for detail in entry.details if detail.kind == "institution")]
    words = [
        entry.name,
        entry.post,
        entry.institution,
        *entry.occupations,
        *(mention.profile.text for mention in mentions),
    ]
    texts = (entry.field, entry.subfield, "; ".join(entry.occupations), entry.post, entry.institution, entry.question)
    searched = plain(f"|{'|'.join(tags)}|\0{'|'.join(places)}\0{'|'.join(words)}").split("\0", 2)
    return (
        storable(entry.name),
        entry.in_field,
        entry.reliability,
        *(text and storable(text) for text in texts),
        *(storable(text) for text in searched),
    )
