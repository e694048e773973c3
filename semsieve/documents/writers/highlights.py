"""Mark the words that a result names in the text that it is about."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape


def highlighted(text: str, marked: Mapping[str, Iterable[str]]) -> str:
    """HTML in which each of the words is in a `mark` of its class. Where two overlap, the first and longest wins."""
    if not marked:
        return escape(text)
    # Lower case changes the length of a few letters, and would move the marks.
    searched = text.lower() if len(text.lower()) == len(text) else text
    spans = [
        (start, -end, kind)
        for kind, words in marked.items()
        for word in words
        for start, end in _places(word.lower() if searched is not text else word, searched)
    ]
    parts, done = [], 0
    for start, end, kind in sorted(spans):
        if start >= done:
            parts += [escape(text[done:start]), f'<mark class="{kind}">{escape(text[start:-end])}</mark>']
            done = -end
    return "".join(parts) + escape(text[done:])


def _places(word: str, text: str) -> Iterator[tuple[int, int]]:
    """Where it stands as a word: not the "rate" in "corporate"."""
    start = text.find(word) if word.strip() else -1
    if start < 0:
        return
    opens, closes = _joins(word[0]), _joins(word[-1])
    while start >= 0:
        end = start + len(word)
        if not ((opens and start and _joins(text[start - 1])) or (closes and _joins(text[end : end + 1]))):
            yield start, end
        start = text.find(word, end)


def _joins(letter: str) -> bool:
    """Whether it makes one word with a letter beside it, as a Chinese character need not."""
    return letter.isalnum() and letter < "\u2e80"
