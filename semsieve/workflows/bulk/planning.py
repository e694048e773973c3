"""Which shards a job has still to score. Its folder never holds the parts of two models, or two parts of one shard."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from semsieve.documents.reading import Reader
from semsieve.errors import InputError
from semsieve.workflows.bulk.jobs import Tally
from semsieve.workflows.bulk.naming import address_of, name_parts
from semsieve.workflows.bulk.parts import Origin, Parts, Receipt
from semsieve.workflows.bulk.scoring import Scoring
from semsieve.workflows.bulk.shards import Shard

# If so many shards fail before any succeeds, the fault is not theirs.
HOPELESS_FAILURES = 10


class Plan(NamedTuple):
    """`left` has the largest first. `others` are the folder's files that are not from this input."""

    left: list[Shard]
    finished: dict[str, Tally]
    others: list[str]


def prepare(scoring: Scoring, reader: Reader, sources: Sequence[str], parts: Parts) -> Plan:
    """Removes the parts that are out of date, so that even a job that is killed leaves none among the new ones."""
    assert scoring.file
    model = hashlib.sha256(scoring.file.read()).hexdigest()
    recipe = hashlib.sha256(ascii((model, scoring.job, reader.options)).encode()).hexdigest()
    shards, files = list(_shards(reader, sources, parts, recipe)), parts.survey()
    finished = {
        shard.name: receipt.tally
        for shard in shards
        if (receipt := files.get(shard.name)) and receipt.origin == shard.origin and receipt.is_whole
        if shard.origin.stamp
    }
    left = sorted((shard for shard in shards if shard.name not in finished), key=lambda shard: -(shard.input.size or 0))
    others = _others(files, shards, recipe, parts.folder.name)
    outdated = files.keys() - finished.keys() - {*others}
    if outdated and not finished:
        _try_out(scoring, left[:HOPELESS_FAILURES])
    parts.remove(outdated)
    parts.remove_drafts()
    return Plan(left, finished, others)


def _shards(reader: Reader, sources: Sequence[str], parts: Parts, recipe: str) -> Iterator[Shard]:
    for name, found in name_parts(sources, reader.inputs, parts.suffix).items():
        # A worker may have another working folder.
        found = replace(found, path=found.path and found.path.absolute(), found=False)
        yield Shard(found, reader.options, parts, name, Origin(address_of(found), found.current_stamp(), recipe))


def _others(files: Mapping[str, Receipt | None], shards: Sequence[Shard], recipe: str, folder: str) -> list[str]:
    """Raises if the job would replace one of them, or put the results of another model beside it."""
    named, addresses = {shard.name.lower(): shard for shard in shards}, {shard.origin.shard for shard in shards}
    others, remedy = [], "write to another folder, or delete that part"
    for name, receipt in files.items():
        rival = named.get(name.lower())
        if (receipt.origin.shard in addresses) if receipt else (rival and rival.name == name):
            continue
        if receipt and rival:
            raise InputError(
                f"{folder}/{name} is from {receipt.origin.shard}, and {rival.input.name} would replace it; {remedy}"
            )
        if receipt and receipt.origin.recipe != recipe:
            raise InputError(
                f"{folder}/{name} is from another model or other options, and its shard is not in this input; {remedy}"
            )
        others.append(name)
    return others


def _try_out(scoring: Scoring, shards: Sequence[Shard]) -> None:
    """Raises unless some shard can be begun, since a mistyped option must not cost the parts of a former run."""
    for shard in shards:
        try:
            batches = Reader(shard.input, **shard.reading, on_problem=lambda problem: None).batches()
            next(map(scoring.job.asker(scoring.model, shard.input.name, lambda note: None), batches), None)
            return
        except InputError:
            if shard is shards[-1]:
                raise
