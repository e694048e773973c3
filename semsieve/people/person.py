"""What is known and found of a person."""

from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True, slots=True)
class Detail:
    """`kind` is name, post, occupation, institution, education, interests, born, sex or contact."""

    kind: str
    value: str
    text: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """`kind` is the part of the profile (occupation, post, interests, institution, education or text) or the paper
    that has the `terms`, or else listed, classifier, label or correction. `source` is a document's id."""

    kind: str
    text: str
    source: str
    terms: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.text} ({self.kind}: {', '.join(self.terms)})" if self.terms else f"{self.text} ({self.kind})"


@dataclass(frozen=True, slots=True)
class PersonProfile:
    """What one document says of one person. Of each kind of detail, the present or likeliest comes first."""

    name: str
    text: str
    source: str
    details: tuple[Detail, ...] = ()
    occupations: tuple[str, ...] = ()

    def to_list(self) -> list[Any]:
        return [self.name, self.text, self.source, [(d.kind, d.value, d.text) for d in self.details], self.occupations]

    @classmethod
    def from_list(cls, items: list[Any]) -> Self:
        name, text, source, details, occupations = items
        return cls(name, text, source, tuple(Detail(*detail) for detail in details), tuple(occupations))

    def values(self, kind: str) -> tuple[str, ...]:
        return tuple(detail.value for detail in self.details if detail.kind == kind)

    def first(self, kind: str) -> str:
        return next((detail.value for detail in self.details if detail.kind == kind), "")


@dataclass(frozen=True, slots=True)
class Finding:
    """What a finder makes of a profile. `Person` describes the parts."""

    in_field: bool
    reliability: float
    field: str | None
    subfields: tuple[str, ...]
    occupations: tuple[str, ...]
    evidence: tuple[Evidence, ...]

    def to_list(self) -> list[Any]:
        evidence = [(e.kind, e.text, e.source, e.terms) for e in self.evidence]
        return [self.in_field, self.reliability, self.field, self.subfields, self.occupations, evidence]

    @classmethod
    def from_list(cls, items: list[Any]) -> Self:
        in_field, reliability, field, subfields, occupations, evidence = items
        quoted = tuple(Evidence(kind, text, source, tuple(terms)) for kind, text, source, terms in evidence)
        return cls(in_field, reliability, field, tuple(subfields), tuple(occupations), quoted)


@dataclass(frozen=True, slots=True)
class Person:
    """`reliability` is the chance that `in_field` is right.

    `field` is the field asked for if the person is in it, and otherwise their likeliest one. `subfields` has the
    likeliest first, and `subfield` is that one. None means unknown.
    """

    name: str
    in_field: bool
    reliability: float
    field: str | None
    subfield: str | None
    subfields: tuple[str, ...]
    occupations: tuple[str, ...]
    post: str
    institution: str
    education: tuple[str, ...]
    interests: tuple[str, ...]
    contacts: tuple[str, ...]
    evidence: tuple[Evidence, ...]
    details: tuple[Detail, ...]
    source: str

    def to_dict(self) -> dict[str, Any]:
        """As `dataclasses.asdict`, in a tenth of the time."""
        record = {name: getattr(self, name) for name in self.__dataclass_fields__}
        record["evidence"] = [
            {"kind": e.kind, "text": e.text, "source": e.source, "terms": e.terms} for e in self.evidence
        ]
        record["details"] = [{"kind": d.kind, "value": d.value, "text": d.text} for d in self.details]
        return record

    @classmethod
    def of(cls, profile: PersonProfile, finding: Finding, **more: Any) -> Self:
        return cls(
            name=profile.name,
            in_field=finding.in_field,
            reliability=finding.reliability,
            field=finding.field,
            subfield=finding.subfields[0] if finding.subfields else None,
            subfields=finding.subfields,
            occupations=finding.occupations,
            post=profile.first("post"),
            institution=profile.first("institution"),
            education=profile.values("education"),
            interests=profile.values("interests"),
            contacts=profile.values("contact"),
            evidence=finding.evidence,
            details=profile.details,
            source=profile.source,
            **more,
        )
