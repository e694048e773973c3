"""Read zip archives as folders, and the office documents that are zip files too."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from semsieve.documents.batch import Batch
from semsieve.documents.context import Reading
from semsieve.documents.formats import read_content
from semsieve.documents.inputs import is_litter
from semsieve.documents.problems import Unreadable, damaged
from semsieve.documents.readers.json_lines import Parcel
from semsieve.documents.readers.shared_strings import check_copies
from semsieve.documents.readers.word import main_part, word_batches
from semsieve.documents.readers.workbooks import workbook_batches
from semsieve.documents.streams.compression import CHUNK_BYTES
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.decoding import decode
from semsieve.documents.streams.limits import ARCHIVE_DEPTH

_ENCRYPTED, _UTF8_NAME = 1, 1 << 11
_OPEN_SPREADSHEET = b"application/vnd.oasis.opendocument.spreadsheet"


def read_zip(content: Content, reading: Reading) -> Iterator[Batch | Parcel]:
    with content.file() as file:
        with damaged("a zip, XLSX or DOCX file"):
            archive = ZipFile(file)
        # zipfile never gives more than a member's stated size, so a bomb is refused before it is opened.
        content.allowance.spend(sum(member.file_size for member in archive.infolist()))
        names = set(archive.namelist())
        if names & {"xl/workbook.xml", "xl/workbook.bin"} or _OPEN_SPREADSHEET in content.start[:100]:
            with damaged("a workbook"):
                check_copies(archive, content.allowance)
            yield from workbook_batches(file, reading, archive)
        elif main_part(archive):
            yield from word_batches(archive, reading)
        elif names & {"[Content_Types].xml", "mimetype"}:
            raise Unreadable("this kind of document cannot be read; save it as DOCX, PDF or text")
        elif content.depth >= ARCHIVE_DEPTH:
            raise Unreadable(f"archives are nested over {ARCHIVE_DEPTH} deep here, the limit; unpack it first")
        else:
            yield from _read_members(archive, content, reading)


def _read_members(archive: ZipFile, content: Content, reading: Reading) -> Iterator[Batch | Parcel]:
    members = sorted(
        zip((name.split("/") for name in _names(archive)), archive.infolist(), strict=True), key=itemgetter(0)
    )
    members = [
        (path, member)
        for path, member in members
        if path[-1] and not any(is_litter(part) for part in path if part not in (".", ".."))
    ]
    if not members:
        raise Unreadable("there are no files in it; check the archive")
    for path, member in members:
        is_alone = reading.is_alone and len(members) == 1
        of_member = replace(reading, name="/".join([reading.name, *path]), size=member.file_size, is_alone=is_alone)
        try:
            inner = Content(_chunks(archive, member), of_member, content.allowance, depth=content.depth + 1)
            yield from read_content(inner, of_member)
        except Unreadable as error:
            of_member.skip(error.line, str(error))


def _names(archive: ZipFile) -> list[str]:
    """Windows writes names in the system's encoding, and zipfile takes them all for code page 437."""
    members = archive.infolist()
    names = [member.filename.replace("\\", "/") for member in members]
    legacy = [at for at, member in enumerate(members) if not member.flag_bits & _UTF8_NAME and not names[at].isascii()]
    with suppress(UnicodeError, Unreadable):
        decoded = decode("\n".join(members[at].orig_filename for at in legacy).encode("cp437")).split("\n")
        for at, name in zip(legacy, decoded, strict=False):
            names[at] = name.replace("\\", "/")
    return names


def _chunks(archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    # For the other methods, zipfile unpacks without any bound.
    if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable("has a password or an unusual compression; unpack the archive first")
    with damaged("part of its archive"), archive.open(member) as file:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk
