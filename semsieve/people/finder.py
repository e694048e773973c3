"""`PeopleFinder`: who is in these documents, and who of them works in a field."""

import json
import warnings
import zlib
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from semsieve.documents.document import Document
from semsieve.documents.problems import Problem, warn
from semsieve.errors import InputError
from semsieve.expander.arguments import as_documents, checked
from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.identity import digest
from semsieve.people.judging.authors import Authors, papers_of
from semsieve.people.judging.companions import companions_of, profiles_of
from semsieve.people.judging.growth import with_dictionary
from semsieve.people.judging.judge import Judge
from semsieve.people.judging.labels import Label, lessons_of, paired, read_labelled
from semsieve.people.judging.learning import Lesson
from semsieve.people.judging.question import scope_of
from semsieve.people.judging.teaching import DEFAULT_METHOD, teach
from semsieve.people.judging.weighing import Scales
from semsieve.people.person import Finding, Person, PersonProfile
from semsieve.people.profiles.reader import ProfileReader, Reading
from semsieve.people.profiles.sample import Sample, numbered
from semsieve.storage.container import load_container, save_container

if TYPE_CHECKING:
    from semsieve.classify.estimator import Classifier
    from semsieve.classify.model import Model

Documents = Iterable[str | Document]

BATCH_DOCUMENTS = 500
_KIND, _VERSION = "people finder", 2


class PeopleFinder:
    """Finds the people of a field in profiles, biographies and staff lists, with no labels needed.

    `method` is the classifier's: "bayes" is the paper's. `hierarchy` replaces the bundled fields, and `occupations` is
    a trained model that replaces the reading of stated occupations; either may be a path. Contact details are left
    out unless `contacts` is set. `on_problem` hears of pages that need JavaScript.
    """

    def __init__(
        self,
        *,
        method: str = DEFAULT_METHOD,
        store: SememeStore | None = None,
        hierarchy: Hierarchy | str | PathLike[str] | None = None,
        occupations: "Classifier | Model | str | PathLike[str] | None" = None,
        contacts: bool = False,
        on_problem: Callable[[Problem], object] = warn,
    ) -> None:
        if method != DEFAULT_METHOD:
            from semsieve.classify.ranking import ranker_of

            ranker_of(method)
        self.method, self.store, self.contacts = method, store or SememeStore.default(), contacts
        self.hierarchy = (
            hierarchy if hierarchy is None or isinstance(hierarchy, Hierarchy) else Hierarchy.load(hierarchy)
        )
        self.occupations = _model_of(occupations)
        self.reader = ProfileReader(self.store, contacts=contacts)
        self.on_problem, self.read = on_problem, self.reader.read
        self._judge: Judge | None = None
        self._labelled: list[tuple[PersonProfile, Label]] = []
        self._corrected: list[tuple[PersonProfile, bool]] = []
        self._sample: Sequence[PersonProfile] = ()

    @property
    def judge(self) -> Judge:
        """Until it is fitted, a finder asks for no field, and gives each person's likeliest one."""
        self._judge = self._judge or self.fit([]).judge
        return self._judge

    @property
    def field(self) -> str:
        """The name of the field that is asked for, or empty."""
        return self.judge.scales.scope.name

    def fit(
        self,
        profiles: Documents,
        labels: Iterable[Label | None] | None = None,
        *,
        terms: Iterable[str] = (),
        seeds: Iterable[str] = (),
        field: str | None = None,
        like: Iterable[str] = (),
        papers: Documents = (),
        labelled: Iterable[tuple[str | Document, Label]] = (),
        corrected: Callable[[str], Iterable[tuple[PersonProfile, bool]]] = lambda field: (),
    ) -> Self:
        """Say what the field is by any of `terms`, the name of a `field`, people who are `like` the wanted, or labels.

        `seeds` are those that a dictionary of `terms` was grown from, which know its field better than its tail does.
        `labels` has one for each profile: True or False, a class such as "economics/finance", a list of classes, or
        None. `labelled` gives labelled profiles apart from the others. `papers` grow the terms and speak for their
        authors. `corrected` gives the corrections for a field, as a database does.
        """
        marked, known = checked(seeds, "seed"), checked(like, "name")
        given = [*marked, *checked(terms, "term")]
        if labels is not None or (known and iter(profiles) is profiles):
            profiles = list(as_documents(profiles))
        pairs = [*(() if labels is None else paired(list(profiles), labels)), *labelled]
        self._labelled, publications = read_labelled(pairs, self.reader), list(as_documents(papers))
        sample = Sample(numbered(as_documents(profiles)), self.reader)
        self.read = sample.read
        examples = profiles_of(known, numbered(as_documents(profiles)), self.read) if known else []
        taught = [label for _, label in self._labelled]
        scope = scope_of(given, marked, field, known, examples, taught, self.hierarchy, self.store)
        scope = with_dictionary(scope, given, publications, sample.profiles, self.store)
        companions = companions_of(known, as_documents(profiles), self.store) if known else {}
        if known and len(companions) <= len(known) and not (examples or given or field or self._labelled):
            raise InputError(f"nobody called {' or '.join(known[:3])} has a profile here; check the spelling")
        self._judge = Judge(Scales(scope, self.store), Authors(papers_of(publications)), companions, self.occupations)
        return self.learn(sample.profiles, corrected(self.field))

    def learn(self, sample: Sequence[PersonProfile], corrected: Iterable[tuple[PersonProfile, bool]] = ()) -> Self:
        """Train the classifier afresh, on the labelled profiles, the `corrected` ones and a sample of the others."""
        judge = self.judge
        given = lessons_of(
            self._labelled, judge.scales.scope, self.hierarchy or Hierarchy.bundled(), judge.has_evidence
        )
        self._sample, self._corrected = sample, list(corrected)
        corrections = [Lesson(*pair) for pair in self._corrected]
        judge.learned = teach(judge, sample, given, corrections, self.method, self.store)
        return self

    def find(self, profiles: Documents) -> list[Person]:
        """Everyone in these documents, in their order, whether in the field or not. A list gives each of its people."""
        documents, people = numbered(as_documents(profiles)), []
        while batch := list(islice(documents, BATCH_DOCUMENTS)):
            people += [Person.of(*found) for own in self.examine(list(map(self.read, batch))) for found in own]
        return people

    def examine(self, readings: Sequence[Reading]) -> list[list[tuple[PersonProfile, Finding]]]:
        """The profiles of each document, with what is found of them."""
        for problem in filter(None, (reading.problem for reading in readings)):
            self.on_problem(problem)
        profiles = [profile for reading in readings for profile in reading.profiles]
        found = zip(profiles, self.judge.findings(profiles), strict=True)
        return [list(islice(found, len(reading.profiles))) for reading in readings]

    def save(self, path: str | PathLike[str]) -> None:
        """The file holds the field's terms and the profiles that were learned from, and `load` learns them again."""
        taught = {
            "sample": [profile.to_list() for profile in self._sample],
            "corrected": [[profile.to_list(), verdict] for profile, verdict in self._corrected],
        }
        content = np.frombuffer(json.dumps(self.to_settings() | taught).encode(), np.uint8)
        save_container(path, _KIND, {"json": content}, {"fingerprint": self.fingerprint()}, version=_VERSION)

    @classmethod
    def load(cls, path: str | PathLike[str], **options: Any) -> Self:
        """`options` are the constructor's `store`, `occupations` and `on_problem`, which the file does not hold."""
        arrays, saved = load_container(path, _KIND, mapped=False, version=_VERSION)
        settings = json.loads(arrays["json"].tobytes())
        finder = cls.from_settings(settings, **options)
        if finder.fingerprint() != saved["fingerprint"]:
            warnings.warn(
                f"{path}: made with another store or occupation model, so its answers may differ", stacklevel=2
            )
        corrected = [(PersonProfile.from_list(profile), verdict) for profile, verdict in settings["corrected"]]
        return finder.learn(list(map(PersonProfile.from_list, settings["sample"])), corrected)

    def fingerprint(self) -> str:
        """Changes with the options, the store and the occupation model."""
        tables = [self.store.vectors.of_row, self.store.sense_table.word_senses]
        tables += [self.occupations.texts.content] if self.occupations else []  # type: ignore[list-item]
        return digest(
            repr([self.method, self.contacts, self.hierarchy, *(zlib.crc32(table.data) for table in tables)])
        ).hex()

    def to_settings(self) -> dict[str, Any]:
        """What `from_settings` needs to `learn` again without the documents."""
        return self.judge.to_settings() | {
            "method": self.method,
            "contacts": self.contacts,
            "hierarchy": self.hierarchy and self.hierarchy.to_tables(),
            "labelled": [[profile.to_list(), label] for profile, label in self._labelled],
        }

    @classmethod
    def from_settings(cls, settings: dict[str, Any], **options: Any) -> Self:
        hierarchy = Hierarchy.of(settings["hierarchy"]) if settings["hierarchy"] else None
        finder = cls(method=settings["method"], hierarchy=hierarchy, contacts=settings["contacts"], **options)
        finder._judge = Judge.from_settings(settings, finder.store, finder.occupations)
        finder._labelled = [(PersonProfile.from_list(profile), label) for profile, label in settings["labelled"]]
        return finder


def _model_of(given: "Classifier | Model | str | PathLike[str] | None") -> "Model | None":
    if given is None:
        return None
    from semsieve.classify.model import Model

    if isinstance(given, str | PathLike):
        return Model.load(given, mapped=False)
    return given if isinstance(given, Model) else given.model_
