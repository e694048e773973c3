"""Train a coding's classifier on collections, as `semsieve train` does on files."""

from collections.abc import Sequence
from typing import Any

from semsieve.classify.model import Model
from semsieve.classify.training import train_model
from semsieve.documents.batch import DocumentBatch
from semsieve.features.encoder import Encoder
from semsieve.web.jobs import Job
from semsieve.web.workspace.workspace import Workspace
from semsieve.workflows.codebooks import with_codebook
from semsieve.workflows.coding import Coded, Note, as_listed, read_coded


def teach(
    workspace: Workspace,
    settings: dict[str, Any],
    reviews: Sequence[tuple[dict[str, str], str]],
    encoder: Encoder | None,
    note: Note,
    job: Job,
) -> Model:
    """`settings` are those of `NewCoding`, and `reviews` are further records, each with its label."""
    collections, label = workspace.collections, settings["label"]
    coded = Coded()

    def batches(id: int) -> list[DocumentBatch]:
        return [DocumentBatch(list(collections.documents(id, job, "loading")))]

    if (id := settings["training"]) is not None:
        coded = read_coded(batches(id), label, settings["columns"], source=collections.get(id).name, note=note)
    if (id := settings["codebook"]) is not None:
        coded = with_codebook(coded, batches(id), label, collections.get(id).name, note)
    codebook = coded.classes | {code: [name] for code, name in settings["classes"].items()}
    job.report("learning")
    return train_model(
        [*coded.records.rows(), *(record for record, _ in reviews)],
        [*as_listed(coded.labels, codebook), *(code for _, code in reviews)],
        classes=codebook,
        parents=coded.parents,
        levels=settings["levels"],
        store=workspace.store,
        encoder=encoder,
    )
