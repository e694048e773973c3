"""The kinds of parameters that routes take, with their limits."""

from typing import Annotated, Any

from fastapi import Path
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from semsieve.documents.typed_lists import split_names
from semsieve.errors import InputError

MOST_TEXTS, MOST_NAMES, LONGEST_PAGE = 10_000, 5000, 2000
_HIGHEST_ID = 1 << 53

Id = Annotated[int, Path(ge=0, lt=_HIGHEST_ID)]
Number = Annotated[int, Field(ge=0, lt=_HIGHEST_ID)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
TextList = Annotated[list[str], Field(max_length=MOST_TEXTS)]
Names = Annotated[
    Annotated[list[Name], Field(max_length=MOST_NAMES)] | Annotated[str, StringConstraints(max_length=100_000)],
    Field(description="A list, or one string with commas, semicolons or line ends between the names."),
]

FILE_ANSWER: dict[int | str, dict[str, Any]] = {200: {"content": {"application/octet-stream": {}}}}


class Body(BaseModel):
    """A mistyped key is reported instead of ignored."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Page(Body):
    offset: Number = 0
    limit: int = Field(20, ge=0, le=LONGEST_PAGE)


class Search(Page):
    query: Title = Field("", description="Words that must all be in the text.")


def listed(names: list[str] | str) -> list[str]:
    distinct = list(dict.fromkeys(split_names(names) if isinstance(names, str) else names))
    if len(distinct) > MOST_NAMES:
        raise InputError(f"there are {len(distinct):,} names, and the limit is {MOST_NAMES:,}; give fewer")
    return distinct
