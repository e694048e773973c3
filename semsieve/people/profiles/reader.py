"""Tell a profile from a staff list and from a page about nobody."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semsieve.documents.document import Document
from semsieve.documents.problems import Problem
from semsieve.knowledge.store import SememeStore
from semsieve.people.person import PersonProfile
from semsieve.people.profiles import records
from semsieve.people.profiles.details import DetailReader
from semsieve.people.profiles.lines import Line, PageLines, lines_of_page, lines_of_text
from semsieve.people.profiles.names import LONGEST_NAME, NameReader, rejoined
from semsieve.people.profiles.sections import body_of
from semsieve.people.profiles.sites import at_site
from semsieve.people.profiles.staff_lists import LIST_HEADING, Entry, entries_of
from semsieve.people.word_lists import has_han

NEEDS_JAVASCRIPT = "this page shows its content only with JavaScript; open it in a browser and save it from there"

_TITLE_PARTS = re.compile(r"\s+[-–—|·:]+\s+|[|_｜—]+|(?<![A-Za-z])-+|::")
_ASKS_FOR_SCRIPT = re.compile(r"\{\{.{1,60}\}\}|(?:enable|requires?|启用|开启|支持) ?JavaScript", re.IGNORECASE).search
_SPEAKS_OF_SOMEONE = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|I am|I['’]m|[Bb]orn)\b|[他她](?!们)").search
_STATES = re.compile(r"\s*[(,]| (?:is|was|became|works|[a-z]+ed)\b").match
# A page with a script and less text than this has yet to load. A Chinese character counts twice.
_SHELL_CHARACTERS = 60
# So many bare names under a heading such as "Faculty" make a list.
_FEWEST_BARE_NAMES = 3


class Reading(NamedTuple):
    """One profile, or one for each person of a list, or none. The `problem` is that a page needs JavaScript."""

    profiles: list[PersonProfile]
    problem: Problem | None = None


class ProfileReader:
    """Contact details are left out unless `contacts` is set."""

    def __init__(self, store: SememeStore | None = None, *, contacts: bool = False) -> None:
        store = store or SememeStore.default()
        self.names, self.details = NameReader(store), DetailReader(store, contacts)

    def read(self, document: Document) -> Reading:
        page = lines_of_page(document.html) if document.html else PageLines("", lines_of_text(document.text))
        if (cells := records.cells_of(document)) and (name := records.name_in(cells)):
            return Reading([self._of_record(document, name, cells, page)])
        titles = [document.title, *(line.text for line in page.lines[:40] if line.heading == "h1"), page.title]
        profiles = self._titled(document, titles, page) or self._untitled(document, titles, page)
        if page.has_script and not any(profile.text.strip() != profile.name for profile in profiles):
            visible = "".join(line.text for line in page.lines if not line.link)
            if len(visible.encode("gb18030", "replace")) < _SHELL_CHARACTERS or _ASKS_FOR_SCRIPT(visible):
                return Reading([], Problem(document.id, 0, NEEDS_JAVASCRIPT))
        return Reading(at_site(profiles, titles, self.details) if document.html else profiles)

    def _of_record(self, document: Document, name: str, cells: records.Cells, page: PageLines) -> PersonProfile:
        """The document's text and keywords are made from cells too, and nothing may count twice."""
        details = [(label, cell) for label, cell in cells if not records.is_read_as_text(label, cell, document)]
        said = {cell for _, cell in details}
        lines = [body_of([line for line in page.lines if line.text not in said])]
        lines += records.lines_of([(label, cell) for label, cell in details if rejoined(cell) != name])
        lines += [keyword for keyword in document.keywords if not any(keyword in cell for cell in said)]
        return self.details.profile(name, "\n".join(filter(None, lines)), document.id)

    def _titled(self, document: Document, titles: list[str], page: PageLines) -> list[PersonProfile]:
        """The profile of the person whom a title names."""
        parts = [
            part.strip() for title in titles if title for part in _TITLE_PARTS.split(title) if len(part) <= LONGEST_NAME
        ]
        named = next(((found.text, part) for part in parts if (found := self.names.leading(part))), None)
        title = rejoined(titles[0] or titles[1])
        if not named and not 0 < len(title) <= LONGEST_NAME:
            return []
        name, named_in = named or (title, title)
        text = "\n".join(filter(None, [body_of(page.lines), *document.keywords]))
        profile = self.details.profile(name, text, document.id, named_in)
        is_person = (
            self._bears_out(profile, page, is_trusted=title == name and not document.html)
            if named
            else self._is_subject(profile, bool(document.html))
        )
        return [profile] if is_person else []

    def _bears_out(self, profile: PersonProfile, page: PageLines, is_trusted: bool) -> bool:
        """A record's title is trusted. A page's may name a building, or the founder of a group that it lists."""
        if is_trusted:
            return True
        if not _is_personal(profile) and not _SPEAKS_OF_SOMEONE(profile.text):
            return False
        return profile.name.split()[-1] in profile.text or len(entries_of(page.lines, self.names)) < _FEWEST_BARE_NAMES

    def _is_subject(self, profile: PersonProfile, is_page: bool) -> bool:
        """Whether a title that is not spelt like a name, such as 高峰 or Euclid, is one all the same."""
        if has_han(profile.name):
            return self.names.is_name(profile.name, True) and (not is_page or _is_personal(profile))
        name, opening = profile.name.lower(), profile.text[:300].lower()
        is_named = (
            opening.count(name) > 1 if is_page else any(word in opening for word in name.split() if len(word) > 2)
        )
        return is_named and not LIST_HEADING(profile.name) and bool(profile.occupations or profile.first("born"))

    def _untitled(self, document: Document, titles: list[str], page: PageLines) -> list[PersonProfile]:
        entries = entries_of(page.lines, self.names)
        headings = [*titles, *(line.text for line in page.lines if line.heading)]
        is_list = any(map(LIST_HEADING, headings))
        if entries and all(entry.is_row for entry in entries):
            return list(self._listed(entries, document.id, is_list))
        own = [entry for entry in entries if not entry.is_aside]
        if len({entry.name for entry in own}) == 1 and (
            len(own) == len(entries) or not is_list or len(own[0].lines) > 3
        ):
            profile = self.details.profile(
                own[0].name, body_of(page.lines, own[0].named_in), document.id, own[0].named_in
            )
            return [profile] if own[0].is_sure or _is_personal(profile) else []
        listed = list(self._listed(entries, document.id, is_list))
        if len(listed) > 1:
            return listed
        text = body_of(page.lines, listed[0].details[0].text if listed else "")
        name = listed[0].name if listed else self.names.subject(text)
        profile = self.details.profile(name, text, document.id)
        if listed:
            return [profile]
        if document.html or document.title:
            return [profile] if name and profile.first("born") and profile.occupations else []
        is_statement = _STATES(text.partition(name or "\0")[2])
        if profile.occupations or profile.first("interests"):
            return [profile if is_statement else self.details.profile("", text, document.id)]
        return []

    def _listed(self, entries: Sequence[Entry], source: str, is_list: bool) -> Iterator[PersonProfile]:
        takes_bare_names = is_list and len(entries) >= _FEWEST_BARE_NAMES
        seen = set()
        for entry in entries:
            unit = [f"{'院系' if has_han(entry.unit) else 'Department'}: {entry.unit}"] * bool(entry.unit)
            text = body_of([Line(line) for line in (*entry.lines, *unit)])
            profile = self.details.profile(entry.name, text, source, entry.named_in)
            if entry.rank and not profile.first("post"):
                profile = self.details.profile(
                    entry.name, f"{text or entry.name}\n{entry.rank}", source, entry.named_in
                )
            if (takes_bare_names or entry.is_sure or _is_personal(profile)) and (entry.name, profile.text) not in seen:
                seen.add((entry.name, profile.text))
                yield profile


def _is_personal(profile: PersonProfile) -> bool:
    return bool(profile.occupations) or any(detail.kind not in ("name", "institution") for detail in profile.details)
