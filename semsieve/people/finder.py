"""`PeopleFinder`: who is in these documents, and who of them works in a field."""

import heapq
import json
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from semsieve.classify.model import Model
from semsieve.classify.ranking import COMBINED, METHODS
from semsieve.documents.document import Document
from semsieve.documents.problems import Problem, warn
from semsieve.errors import InputError
from semsieve.expander.arguments import as_documents, checked
from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.growth import with_dictionary
from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.fields.scope import Scope
from semsieve.people.identity import digest
from semsieve.people.judging.authors import Authors, papers_of
from semsieve.people.judging.companions import companions_of, profiles_of
from semsieve.people.judging.judge import Judge
from semsieve.people.judging.labels import Label, is_yes_or_no, names_of, paired, read_label
from semsieve.people.judging.teaching import Lesson, has_both_sides, teach
from semsieve.people.judging.weighing import Scales
from semsieve.people.person import Finding, Person, PersonProfile
from semsieve.people.profiles.reader import ProfileReader
from semsieve.storage.container import load_container, save_container

if TYPE_CHECKING:
    from semsieve.classify.estimator import Classifier

Documents = Iterable[str | Document]

# The finder learns from a sample of this many documents. More cost time and add little.
SAMPLE_DOCUMENTS = 3000
BATCH_DOCUMENTS = 500
_KIND = "people finder"


class PeopleFinder:
    """Finds the people of a field in profiles, biographies and staff lists, with no labels needed.

    `method` is the classifier's: "bayes" is the paper's. `hierarchy` replaces the bundled fields, and `occupations` is
    a trained model that replaces the reading of stated occupations; either may be a path. Contact details are left
    out unless `contacts` is set. `on_problem` hears of pages that need JavaScript.
    """

    def __init__(
        self,
        *,
        method: str = COMBINED,
        store: SememeStore | None = None,
        hierarchy: Hierarchy | str | PathLike[str] | None = None,
        occupations: "Classifier | Model | str | PathLike[str] | None" = None,
        contacts: bool = False,
        on_problem: Callable[[Problem], object] = warn,
    ) -> None:
        if method not in METHODS:
            raise InputError(f"unknown method {method!r}; choose from: {', '.join(METHODS)}")
        self.method, self.store, self.contacts = method, store or SememeStore.default(), contacts
        self.hierarchy = (
            hierarchy if hierarchy is None or isinstance(hierarchy, Hierarchy) else Hierarchy.load(hierarchy)
        )
        self._fields = self.hierarchy or Hierarchy.bundled()
        self.occupations = _model_of(occupations)
        self.reader = ProfileReader(self.store, contacts=contacts)
        self.on_problem = on_problem
        self._judge: Judge | None = None
        self._labelled: list[tuple[PersonProfile, Label]] = []
        self._corrected: list[tuple[PersonProfile, bool]] = []
        self._sample: Sequence[PersonProfile] = ()

    @property
    def judge(self) -> Judge:
        """Until it is fitted, a finder asks for no field, and gives each person's likeliest one."""
        self._judge = self._judge or self._unfitted()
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
        field: str | None = None,
        like: Iterable[str] = (),
        papers: Documents = (),
        labelled: Iterable[tuple[str | Document | PersonProfile, Label]] = (),
        corrected: Callable[[str], Iterable[tuple[PersonProfile, bool]]] = lambda field: (),
    ) -> Self:
        """Say what the field is by any of `terms`, the name of a `field`, people who are `like` the wanted, or labels.

        `labels` has one for each profile: True or False, a class such as "economics/finance", a list of classes, or
        None. `labelled` gives labelled profiles apart from the others. `papers` grow the terms and speak for their
        authors. `corrected` gives the corrections for a field, as a database does.
        """
        seeds, known = checked(terms, "term"), checked(like, "name")
        if labels is not None or (known and iter(profiles) is profiles):
            profiles = list(as_documents(profiles))
        self._labelled = list(
            self._read_labelled([*(() if labels is None else paired(list(profiles), labels)), *labelled])
        )
        sample = [profile for document in _sample(as_documents(profiles)) for profile in self.reader.read(document)]
        publications = list(as_documents(papers))
        scope = self._scope(seeds, field or (self._field_of(known, profiles) if known and not seeds else None), known)
        scope = with_dictionary(scope, seeds, publications, sample, self.store)
        companions = companions_of(known, as_documents(profiles), self.store) if known else {}
        self._judge = Judge(
            Scales(scope, self.store), Authors(papers_of(publications)), companions, None, self.occupations
        )
        return self.learn(sample, corrected(self.field))

    def learn(self, sample: Sequence[PersonProfile], corrected: Iterable[tuple[PersonProfile, bool]] = ()) -> Self:
        """Train the classifier afresh, on the labelled profiles, the `corrected` ones and a sample of the others."""
        judge, scope = self.judge, self.judge.scales.scope
        given = [Lesson(profile, *read_label(label, scope, self._fields)) for profile, label in self._labelled]
        is_usable = judge.has_evidence and all(
            lesson.in_field or is_yes_or_no(label) for lesson, (_, label) in zip(given, self._labelled, strict=True)
        )
        if given and not has_both_sides(given, 1) and not is_usable:
            found = ", ".join([*dict.fromkeys(name for _, label in self._labelled for name in names_of(label))][:8])
            raise InputError(f"some labels must be in the field {scope.name} and some not, but they are: {found}")
        self._sample, self._corrected = sample, list(corrected)
        judge.learned = teach(
            judge, sample, given, [Lesson(*pair) for pair in self._corrected], self.method, self.store
        )
        return self

    def find(self, profiles: Documents) -> list[Person]:
        """Everyone in these documents, in their order, whether in the field or not. A list gives each of its people."""
        documents, people = _numbered(profiles), []
        while batch := list(islice(documents, BATCH_DOCUMENTS)):
            read = [self.reader.read(document, self.on_problem) for document in batch]
            people += [Person.of(*found) for of_document in self.examine(read) for found in of_document]
        return people

    def examine(self, read: Sequence[Sequence[PersonProfile]]) -> list[list[tuple[PersonProfile, Finding]]]:
        """The profiles of each document, with what is found of them."""
        profiles = [profile for of_document in read for profile in of_document]
        found = zip(profiles, self.judge.findings(profiles), strict=True)
        return [list(islice(found, len(of_document))) for of_document in read]

    def save(self, path: str | PathLike[str]) -> None:
        """The file holds the field's terms and the profiles that were learned from, and `load` learns them again."""
        taught = {
            "sample": [profile.to_list() for profile in self._sample],
            "corrected": [[profile.to_list(), verdict] for profile, verdict in self._corrected],
        }
        content = np.frombuffer(json.dumps(self.to_settings() | taught).encode(), np.uint8)
        save_container(path, _KIND, {"json": content}, {"fingerprint": self.fingerprint()})

    @classmethod
    def load(cls, path: str | PathLike[str], **options: Any) -> Self:
        """`options` are the constructor's `store`, `occupations` and `on_problem`, which the file does not hold."""
        arrays, saved = load_container(path, _KIND, mapped=False)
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
        finder._judge = replace(Judge.from_settings(settings, finder.store), occupation_model=finder.occupations)
        finder._labelled = [(PersonProfile.from_list(profile), label) for profile, label in settings["labelled"]]
        return finder

    def _scope(self, seeds: list[str], field: str | None, known: list[str]) -> Scope:
        if self._labelled and field and not self._fields.get(field):
            return replace(Scope.of(seeds or [field], None, self.hierarchy, self.store), name=field)
        scope = Scope.of(seeds, field, self.hierarchy, self.store)
        if self._labelled and not scope.name and not all(is_yes_or_no(label) for _, label in self._labelled):
            raise InputError("the labels name several fields; say which one is wanted (--field)")
        unnamed = f"like {', '.join(known[:3])}" if known else "labelled" if self._labelled else ""
        return replace(scope, name=scope.name or unnamed)

    def _read_labelled(self, pairs: Iterable[tuple[Any, Label]]) -> Iterator[tuple[PersonProfile, Label]]:
        """A labelled text is a profile, whatever it looks like."""
        for item, label in pairs:
            if isinstance(item, PersonProfile):
                yield item, label
                continue
            document = next(as_documents([item]))
            found = self.reader.read(document) or [self.reader.details.profile("", document.content, document.id)]
            yield from ((profile, label) for profile in found)

    def _field_of(self, known: Sequence[str], documents: Documents) -> str | None:
        """The field that most of the known people's profiles are in."""
        own, judge = profiles_of(known, as_documents(documents), self.reader), self._unfitted()
        return judge.scales.commonest_discipline(judge.weigh(own)) if own else None

    def _unfitted(self) -> Judge:
        scales = Scales(Scope.of([], None, self.hierarchy, self.store), self.store)
        return Judge(scales, Authors([]), occupation_model=self.occupations)


def _model_of(given: "Classifier | Model | str | PathLike[str] | None") -> Model | None:
    if isinstance(given, str | PathLike):
        return Model.load(given, mapped=False)
    return given if given is None or isinstance(given, Model) else given.model_


def _numbered(profiles: Documents) -> Iterator[Document]:
    return (
        document if document.id else replace(document, id=str(number))
        for number, document in enumerate(as_documents(profiles))
    )


def _sample(documents: Iterable[Document]) -> list[Document]:
    """Chosen by content, so that neither their order nor their ids matter."""
    return heapq.nsmallest(
        SAMPLE_DOCUMENTS, documents, lambda document: digest(document.title, document.html or document.text)
    )
