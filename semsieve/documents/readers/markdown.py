"""Read Markdown as the page that it stands for, so that its lists and tables can be found."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from semsieve.documents.batch import Batch, DocumentBatch
from semsieve.documents.columns import split_keywords
from semsieve.documents.context import Reading
from semsieve.documents.document import Document
from semsieve.documents.pages import visible_text
from semsieve.documents.readers.plain_text import whole_text
from semsieve.documents.streams.content import Content

# A longer file would take minutes to render, and is read as plain text.
_RENDERED_CHARACTERS = 5_000_000
_FRONT_MATTER = re.compile(r"---[ \t]*\n([\w-]+:.*?\n)---[ \t]*(\n|$)", re.DOTALL)
_SETTING = re.compile(r"^([\w-]+):(.*(?:\n[ \t-].*)*)", re.MULTILINE)
_LIST_MARKS = re.compile(r"""[\[\]"']|^\s*- """, re.MULTILINE)
_HEADING = re.compile(r"<h1>(.*?)</h1>", re.DOTALL)


def read_markdown(content: Content, reading: Reading) -> Iterator[Batch]:
    source, settings = whole_text(content, reading), {}
    if front := _FRONT_MATTER.match(source):
        source, settings = source[front.end() :], {name.lower(): value for name, value in _SETTING.findall(front[1])}
    title = " ".join(settings.get("title", "").split()).strip("\"'")
    keywords = split_keywords([_LIST_MARKS.sub("", settings.get("keywords") or settings.get("tags", ""))])
    html = _renderer().render(source) if len(source) <= _RENDERED_CHARACTERS else ""
    if not title and (heading := _HEADING.match(html)):
        title = visible_text(heading[1])
    text = (visible_text(html) if html else source) + "\n"
    document = Document(reading.name, title, text.removeprefix(f"{title}\n").strip(), html, tuple(keywords))
    yield DocumentBatch([document], reading.whole_pages)


@cache
def _renderer() -> Any:
    from markdown_it import MarkdownIt

    # It drops whatever is nested deeper than this, and its own limit is 20.
    return MarkdownIt("commonmark", {"maxNesting": 200}).enable(["table", "strikethrough"])
