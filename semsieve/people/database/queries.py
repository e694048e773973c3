"""What can be asked of the database, as SQL."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from semsieve.people.database.schema import storable
from semsieve.people.fields.hierarchy import Hierarchy, plain
from semsieve.people.profiles.occupations import usual_name

# An answer below this reliability is worth a look.
UNSURE_BELOW = 0.8


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """All that is given must hold. Fields and occupations are known in either language; `field` takes a sub-field.

    `institution` is any part of one's name. Each of the `words` must be in the person's profile. `unsure` asks for the
    answers that need review, least reliable first. `question` keeps to the answers about one field asked for.
    """

    field: str | None = None
    subfield: str | None = None
    occupation: str | None = None
    institution: str | None = None
    words: str | None = None
    in_field: bool | None = None
    question: str | None = None
    unsure: bool = False

    def to_sql(self, hierarchies: Iterable[Hierarchy]) -> tuple[str, list[Any]]:
        """The condition on `people`, and its parameters."""
        searched: list[tuple[str, str]] = []
        known = list(hierarchies)
        for name in filter(None, (self.field, self.subfield)):
            field = next(filter(None, (hierarchy.get(name) for hierarchy in known)), None)
            searched.append(("tags", f"|field:{field.name if field else name}|"))
        if self.occupation:
            searched.append(("tags", f"|occupation:{usual_name(plain(self.occupation))}|"))
        if self.institution:
            searched.append(("places", self.institution))
        searched += [("words", word) for word in (self.words or "").split()]
        conditions = [f"instr({column}, ?)" for column, _ in searched]
        if self.in_field is not None:
            conditions.append(f"in_field = {int(self.in_field)}")
        if self.unsure:
            conditions.append(f"reliability < {UNSURE_BELOW}")
        values = [storable(plain(text)) for _, text in searched]
        if self.question is not None:
            conditions.append("question = ?")
            values.append(storable(self.question))
        return " AND ".join(conditions) or "1", values

    @property
    def order(self) -> str:
        return (
            "reliability, id"
            if self.unsure
            else "in_field DESC, CASE WHEN in_field THEN -reliability ELSE reliability END, id"
        )
