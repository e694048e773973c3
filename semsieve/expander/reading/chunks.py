"""Documents to a Corpus: markup, tokens and the lists in the structure, a chunk at a time on all cores."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice

import numpy as np

from semsieve.documents.document import Document
from semsieve.errors import InputError
from semsieve.expander.reading import markup
from semsieve.expander.reading.corpus import (
    AFTER_SPACE,
    AFTER_TAG,
    CAPITAL,
    IN_MENU,
    SECOND_CAPITAL,
    STARTS_LINE,
    VARIANT,
    Corpus,
)
from semsieve.expander.reading.markup import Page, read_markup
from semsieve.expander.reading.plain_lists import outline, with_lines_joined, with_spaces_as_marks
from semsieve.expander.reading.structure import find_lists
from semsieve.expander.reading.words import roles_of
from semsieve.expander.reading.wrapping import unwrapped
from semsieve.storage.arrays import Bytes, Ints, grouped, mixed, offsets_of, ranges
from semsieve.text.keys import code_points, spelling_of, string_of
from semsieve.text.lexicon import Lexicon
from semsieve.text.strings import StringTable
from semsieve.text.threads import map_in_threads, thread_count

# Larger chunks repeat fewer words; smaller ones share the work out better and need less memory.
_CHUNK_CHARACTERS = 1 << 21
_CHUNKS_A_THREAD = 2
# An element of a class such as "menu" with more tokens than this holds the page's content too.
_LONGEST_MENU = 150
# Tokens and the entries of tables are numbered in 32 bits.
_MOST_TOKENS = 500_000_000


def read_corpus(documents: Iterable[Document], lexicon: Lexicon, earlier: Corpus | None = None) -> Corpus:
    """`earlier` and the documents that it lacks. Only a few chunks of the input are held at a time."""
    parts = [earlier or _read_chunk(lexicon, [])]
    numbers = count(parts[0].given + 1)
    named = (doc if doc.id else replace(doc, id=f"document {n}") for doc, n in zip(documents, numbers, strict=False))
    chunks = _chunks(with_lines_joined(named), set(parts[0].fingerprints.tolist()))
    while some := list(islice(chunks, _CHUNKS_A_THREAD * thread_count())):
        parts += map_in_threads(partial(_read_chunk, lexicon), some)
        if sum(len(part.stream) for part in parts) > _MOST_TOKENS:
            raise InputError(f"an index holds at most {_MOST_TOKENS:,} words; index a sample, or make several")
    return replace(Corpus.joined(parts), given=next(numbers) - 1) if len(parts) > 1 else parts[0]


def _chunks(documents: Iterable[Document], seen: set[int]) -> Iterator[list[tuple[Document, int]]]:
    chunk, size = [], 0
    for document in documents:
        source = "\0".join([document.html or document.text, document.title, *document.keywords])
        encoded = source.encode(errors="replace")
        fingerprint = zlib.crc32(encoded) << 31 ^ zlib.adler32(encoded)
        if fingerprint not in seen:
            seen.add(fingerprint)
            chunk.append((document, fingerprint))
            size += len(source)
        if size >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _page_of(document: Document) -> Page:
    if document.html:
        return read_markup(document.html)
    text = with_spaces_as_marks(unwrapped(document.text))
    lines = filter(None, (document.title, text, "、".join(document.keywords)))
    return outline("\n".join(lines).replace("\0", " ").encode(errors="replace"))


def _read_chunk(lexicon: Lexicon, chunk: Sequence[tuple[Document, int]]) -> Corpus:
    pages = [_page_of(document) for document, _ in chunk]
    texts = [page.text.decode(errors="replace") for page in pages]
    tokens = lexicon.segmenter.tokenize(texts, symbols=True)
    text = "".join(texts)
    content = np.frombuffer(bytearray(text.encode()), np.uint8)
    # Positions in the whole chunk, first in characters and then in bytes.
    text_starts, counts = offsets_of(np.array(list(map(len, texts)), np.int64)), np.diff(tokens.offsets)
    shifts = np.repeat(text_starts[:-1], counts)
    starts, ends = tokens.starts + shifts, tokens.ends + shifts
    byte_of = np.flatnonzero(np.append(content & 0xC0 != 0x80, True))
    byte_starts, text_bytes = byte_of[starts], byte_of[text_starts]

    order, is_first = grouped(tokens.keys)
    stream = np.empty(len(order), np.int32)
    stream[order] = is_first.cumsum() - 1
    firsts = order[is_first]
    codes, folded = code_points(text), code_points(lexicon.segmenter.fold(text))
    words = _spellings(folded, starts[firsts], ends[firsts])

    flags = _flags(codes, folded, starts, ends, tokens.offsets)
    elements = _elements_in_tokens(pages, text_bytes, byte_starts)
    owners = _owners(elements, len(stream))
    _flag_menus(elements, flags)
    is_page = np.repeat(np.array([bool(document.html) for document, _ in chunk], bool), counts)
    looks = (mixed(elements[:, markup.PATH], elements[:, markup.LOOK]) >> np.uint64(48)).astype(np.uint16) | 1
    roles = roles_of(words, lexicon)[stream] if len(elements) > 1 else np.zeros(len(stream), np.uint8)
    return Corpus(
        ids=StringTable.build(document.id for document, _ in chunk),
        texts=StringTable(content, text_bytes.astype(np.uint64)),
        fingerprints=np.array([fingerprint for _, fingerprint in chunk], np.int64),
        first_tokens=tokens.offsets,
        words=StringTable.build(words),
        word_keys=tokens.keys[firsts],
        stream=stream,
        places=(byte_starts - np.repeat(text_bytes[:-1], counts)).astype(np.uint32),
        widths=np.minimum(byte_of[ends] - byte_starts, 255).astype(np.uint8),
        flags=flags,
        markup=looks[owners] * is_page,
        lists=find_lists(elements, owners, roles, flags),
    )


def _spellings(folded: Ints, starts: Ints, ends: Ints) -> list[str]:
    codes = folded.take(ranges(starts, ends + 1 - starts), mode="clip").astype(np.uint32)
    codes[(ends + 1 - starts).cumsum() - 1] = 0
    return spelling_of(string_of(codes)).split("\0")[:-1]


def _flags(codes: Ints, folded: Ints, starts: Ints, ends: Ints, first_tokens: Ints) -> Bytes:
    flags = np.zeros(len(starts) + 1, np.uint8)
    changed = np.flatnonzero(codes != folded)
    is_capital = np.strings.isupper(codes[changed].view("U1"))
    tokens = np.searchsorted(ends, changed, "right")
    steps = changed - np.append(starts, len(codes))[tokens]
    flags[tokens[is_capital & (steps == 0)]] |= CAPITAL
    flags[tokens[is_capital & (steps == 1)]] |= SECOND_CAPITAL
    flags[tokens[(codes[changed] > 0x7F) & (steps >= 0)]] |= VARIANT
    for code, flag in ((ord("\n"), STARTS_LINE | AFTER_TAG), (markup.TAG_EDGE, AFTER_TAG)):
        flags[np.searchsorted(starts, np.flatnonzero(codes == code))] |= flag
    gaps = starts[1:] - ends[:-1]
    flags[1:-1][(gaps > 1) | ((gaps == 1) & (codes[starts[1:] - 1] != markup.TAG_EDGE))] |= AFTER_SPACE
    flags[first_tokens] |= STARTS_LINE | AFTER_TAG
    return flags[:-1]


def _elements_in_tokens(pages: Sequence[Page], text_bytes: Ints, byte_starts: Ints) -> Ints:
    """The elements of all pages as one table, with START and END in tokens. Row 0 is for text without elements."""
    tables: list[Ints] = [np.zeros((1, markup.COLUMNS), np.int32)]
    rows = 1
    for page, base in zip(pages, text_bytes.tolist(), strict=False):
        if len(page.elements):
            page.elements[:, [markup.PARENT, markup.LINE]] += rows
            page.elements[:, [markup.START, markup.END]] += base
            tables.append(page.elements)
            rows += len(page.elements)
    elements = np.concatenate(tables)
    for column in (markup.START, markup.END):
        elements[:, column] = np.searchsorted(byte_starts, elements[:, column])
    return elements


def _owners(elements: Ints, token_count: int) -> Ints:
    """The innermost element around each token."""
    starts, ends = elements[:, markup.START], elements[:, markup.END]
    filled = np.flatnonzero(starts < ends)
    parents = elements[filled, markup.PARENT]
    # At each token the owner is the last element to open there, or else the parent of the outermost one to close.
    changes = np.full(token_count + 1, len(elements))
    np.minimum.at(changes, ends[filled], np.where(parents == filled, 0, parents))
    opened = np.zeros(token_count + 1, np.int64)
    np.maximum.at(opened, starts[filled], filled)
    changes = np.where(opened > 0, opened, changes)
    last_change = np.maximum.accumulate(np.where(changes < len(elements), np.arange(len(changes)), 0))
    owners: Ints = changes[last_change[:-1]] % len(elements)
    return owners


def _flag_menus(elements: Ints, flags: Bytes) -> None:
    starts, ends = elements[:, markup.START], elements[:, markup.END]
    menus = (elements[:, markup.IS_MENU] > 0) & (
        (ends - starts <= _LONGEST_MENU) | (elements[:, markup.KIND] == markup.MENU)
    )
    size = len(flags) + 1
    depth = (np.bincount(starts[menus], minlength=size) - np.bincount(ends[menus], minlength=size)).cumsum()
    flags[depth[:-1] > 0] |= IN_MENU
