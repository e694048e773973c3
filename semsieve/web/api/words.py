"""Looking up words."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response

from semsieve.knowledge.results import Match, Sense
from semsieve.web.api.calls import Call, Route
from semsieve.web.api.parameters import Name

router = APIRouter(tags=["Words"], route_class=Route)

_NEAREST, _WITH_SEMEME = 10, 40


@dataclass(frozen=True)
class Word:
    """`senses` has the likeliest first, and `nearest` has words of both languages."""

    word: str
    senses: list[Sense]
    nearest: list[Match]


@router.get("/words", response_model=Word)
async def look_up_a_word(word: Annotated[Name, Query()], call: Call) -> Response:
    store = call.workspace.store

    def nearest() -> list[Match]:
        return [match for language in ("en", "zh") for match in store.nearest(word, _NEAREST, language)]

    return await call.run(lambda _: Word(word, store.senses(word), nearest()))


@router.get("/sememes", response_model=list[Match])
async def list_the_words_with_a_sememe(sememe: Annotated[Name, Query()], call: Call) -> Response:
    return await call.run(lambda _: call.workspace.store.words_with([sememe], _WITH_SEMEME))
