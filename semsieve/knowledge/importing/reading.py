"""Read any mixture of HowNet's files, each recognised by its content."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

from semsieve.documents.context import Note, Reading
from semsieve.documents.inputs import Source, find_inputs
from semsieve.documents.problems import Problem, Unreadable, damaged
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.decoding import UNDECODABLE, check_encoding
from semsieve.documents.streams.limits import Allowance
from semsieve.errors import InputError
from semsieve.knowledge.importing import openhownet
from semsieve.knowledge.importing.holdings import Holdings, Malformed
from semsieve.knowledge.importing.text_formats import Steps, read_text

_FORMATS = "glossary.dat, whole.dat, HowNet.txt, a taxonomy, a list of words and sememes, or resources.zip"


def read_hownet(
    sources: Iterable[Source],
    encoding: str | None,
    on_problem: Callable[[Problem], None],
    on_note: Callable[[str], object],
) -> Holdings:
    """`on_note` hears how many entries each file had. In a folder, files of other kinds are passed over."""
    if encoding is not None:
        check_encoding(encoding)
    holdings = Holdings()

    def report(remark: Problem | Note) -> None:
        if isinstance(remark, Problem):
            on_problem(remark)
        else:
            on_note(f"{remark.source}: {remark.message}")

    for found in find_inputs(sources):
        reading = Reading(found.name, encoding=encoding, report=report)
        allowance = Allowance()
        allowance.stored = found.size or 0
        try:
            _read(Content(found.chunks(), reading, allowance), reading, holdings)
        except Unreadable as error:
            if not found.found:
                raise InputError(f"{found.name}: {error}") from None
            reading.note(f"not read: {error}")
    if not holdings.entries:
        raise InputError("these files define no words; add glossary.dat, HowNet.txt or a list of words and sememes")
    if not holdings.parents:
        on_note("there is no taxonomy among these files; Liu and Li's similarity needs whole.dat or the taxonomy trees")
    return holdings


def _read(content: Content, reading: Reading, holdings: Holdings) -> None:
    if content.start.startswith(b"PK\x03\x04"):
        with content.file() as file, damaged("a zip file"), ZipFile(file) as archive:
            for name in openhownet.members_of(archive):
                of_member = replace(reading, name=f"{reading.name}/{name}")
                _read(Content(iter([archive.read(name)]), of_member, content.allowance), of_member, holdings)
    elif reading.name.endswith(openhownet.SENSES):
        _take(openhownet.read_senses(BytesIO(b"".join(content.chunks)), holdings), "senses", reading)
    elif found := read_text(list(_lines(content, reading)), holdings):
        _take(*found, reading)
    else:
        raise Unreadable(f"this is none of HowNet's formats; give {_FORMATS}")


def _lines(content: Content, reading: Reading) -> Iterator[tuple[int, str]]:
    """Not stripped, since indentation draws the taxonomy's trees."""
    for first, lines in content.blocks():
        for number, line in enumerate(lines, first):
            try:
                if text := line.decode().rstrip():
                    yield number, text
            except UnicodeDecodeError:
                reading.skip(number, UNDECODABLE)


def _take(steps: Steps, counted: str, reading: Reading) -> None:
    read = skipped = 0
    for number, add in steps:
        try:
            add()
            read += 1
        except Malformed as error:
            reading.skip(number, str(error))
            skipped += 1
    reading.note(f"read {read:,} {counted}" + f", skipped {skipped:,}" * bool(skipped))
