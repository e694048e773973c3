"""A fitted finder: everything that turns profiles into findings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from semsieve.features.matrices import logistic
from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.scope import Scope
from semsieve.people.identity import name_key
from semsieve.people.judging.authors import Authors, Paper
from semsieve.people.judging.companions import Companion
from semsieve.people.judging.learning import Learned
from semsieve.people.judging.weighing import Scales, Weighed
from semsieve.people.person import Evidence, Finding, PersonProfile

if TYPE_CHECKING:
    from semsieve.classify.model import Model

# Some profiles mislead, so no answer is surer than this.
MOST_RELIABILITY = 0.99


@dataclass(eq=False)
class Judge:
    scales: Scales
    authors: Authors
    companions: dict[str, Companion] = field(default_factory=dict)
    occupation_model: "Model | None" = None
    learned: Learned = field(default_factory=lambda: Learned(None, 1.0, {}))

    @property
    def has_evidence(self) -> bool:
        """Whether anything but labels says what the field is."""
        return bool(self.companions or self.scales.scope.own_terms())

    def weigh(self, profiles: Sequence[PersonProfile]) -> Weighed:
        listed = np.array(
            [companion.weight if companion else 0 for companion in self._companions(profiles)], np.float32
        )
        return self.scales.weigh(profiles, list(map(self.authors.papers_by, profiles)), listed)

    def findings(self, profiles: Sequence[PersonProfile]) -> list[Finding]:
        if not profiles:
            return []
        weighed = self.weigh(profiles)
        log_odds, opinions = self.learned.revise(profiles, weighed.log_odds)
        in_field = log_odds > 0
        evidence = self.scales.evidence(weighed, in_field)
        for quotes, companion in zip(evidence, self._companions(profiles), strict=True):
            if companion:
                quotes.append(Evidence("listed", companion.text, companion.source))
        taught: list[tuple[str, ...]] = [()] * len(profiles)
        for row, (reason, taught[row]) in opinions.items():
            evidence[row].append(reason)
        reliability = np.minimum(logistic(np.abs(log_odds, dtype=float)), MOST_RELIABILITY).round(3)
        if not self.scales.scope.name:
            reliability[:] = 1
        fields = self.scales.fields(weighed, in_field)
        occupations = self.scales.occupations(weighed, profiles)
        if self.occupation_model:
            occupations = [answer.labels for answer in self.occupation_model.classify([p.text for p in profiles])]
        rows = zip(in_field.tolist(), reliability.tolist(), fields, taught, occupations, evidence, strict=True)
        return [
            Finding(is_in, chance, name, labels or subfields, own, tuple(quotes))
            for is_in, chance, (name, subfields), labels, own, quotes in rows
        ]

    def to_settings(self) -> dict[str, Any]:
        """All but what was learned, as JSON can hold it."""
        scope = self.scales.scope.to_settings()
        companions = {name: list(companion) for name, companion in self.companions.items()}
        return {"scope": scope, "papers": list(map(list, self.authors.papers)), "companions": companions}

    @classmethod
    def from_settings(cls, settings: dict[str, Any], store: SememeStore, occupation_model: "Model | None") -> Self:
        companions = {name: Companion(*companion) for name, companion in settings["companions"].items()}
        authors = Authors([Paper(*paper) for paper in settings["papers"]])
        return cls(Scales(Scope.from_settings(settings["scope"]), store), authors, companions, occupation_model)

    def _companions(self, profiles: Sequence[PersonProfile]) -> list[Companion | None]:
        return [self.companions.get(name_key(profile.name)) if self.companions else None for profile in profiles]
