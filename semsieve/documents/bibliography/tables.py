"""Whether a table, or a file of JSON records, is a bibliography."""

from collections.abc import Collection, Mapping, Sequence

from semsieve.documents.context import Reading

# A larger file is a data set, not an export, and is better streamed than held back for its repeats.
_LARGEST_EXPORT = 256 << 20


def cited_columns(
    names: Sequence[str], scored: Collection[str], reading: Reading
) -> Mapping[str, Sequence[str]] | None:
    """Only rows that are whole works may be merged, so a table in which any other text is `scored` gets None."""
    if reading.as_records or len(names) < 3:
        return None
    from semsieve.documents.bibliography.citations import names_among

    cited = names_among(tuple(names))
    is_pubmed = "PMID" in names and not cited["abstract"] and not reading.columns
    is_summary = set(scored) <= {*cited["title"], *cited["abstract"][:1], *cited["keywords"]}
    has_source = cited["doi"] or (cited["authors"] and cited["year"])
    if not (cited["title"] and has_source and (is_pubmed or (cited["abstract"] and is_summary))):
        return None
    if (reading.size or 0) > _LARGEST_EXPORT:
        reading.leave_out(f"repeated records are not merged in a table of over {_LARGEST_EXPORT >> 20} MB")
        return None
    return cited
