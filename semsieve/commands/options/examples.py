"""The examples of `--like` and `--unlike`: files, typed texts, or ids within the input."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from semsieve.commands.options.files import names_files, open_reader
from semsieve.errors import InputError

if TYPE_CHECKING:
    from semsieve.documents.document import Document

_ID_SEPARATORS = re.compile(r"[,，、;；]")


class CommandWithExamples(click.Command):
    """After the input, `--like` and `--unlike` take all the files that follow, as a shell expands `liked/*.txt`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [param for param in self.params if isinstance(param, click.Option) and not param.is_flag]
        takes_value = {name for option in options for name in option.opts}
        rewritten: list[str] = []
        has_input, option, rest = False, "", iter(args)
        for argument in rest:
            if argument.startswith("-") and argument != "-":
                option = argument
                rewritten += [
                    argument,
                    *(value for _, value in zip(range(argument in takes_value), rest, strict=False)),
                ]
            elif has_input and option in ("--like", "--unlike") and argument != "-":
                if not names_files(argument):
                    ctx.fail(f'{argument!r} is not a file; put a typed example in quotes: {option} "several words".')
                rewritten += [option, argument]
            else:
                has_input, option = True, ""
                rewritten.append(argument)
        return super().parse_args(ctx, rewritten)


@dataclass(frozen=True)
class GivenExamples:
    documents: list["Document"]
    ids: list[str]
    paths: list[Path]

    @classmethod
    def read(cls, arguments: Sequence[str], ids: Iterable[str], columns: Sequence[str]) -> "GivenExamples":
        from semsieve.documents.document import Document
        from semsieve.documents.inputs import find_inputs

        documents = [Document(text=argument) for argument in arguments if not names_files(argument)]
        paths: list[Path] = []
        if files := list(filter(names_files, arguments)):
            inputs = find_inputs(files, anywhere=True)
            try:
                documents += (reader := open_reader(inputs, columns))
            except InputError:
                if not columns:
                    raise
                # `--column` is about the input, whose columns the examples need not have.
                documents += (reader := open_reader(inputs))
            paths = reader.paths
            if not documents:
                raise InputError(f"{', '.join(files)}: there are no texts in it; give at least one example")
        return cls(documents, list(ids), paths)

    def possible_ids(self) -> set[str]:
        """An argument is one id, or several with commas between."""
        return {*self.ids, *(id for argument in self.ids for id in _split(argument))}

    def with_picked(self, picked: Mapping[str, "Document"]) -> list["Document"]:
        ids = [id for argument in self.ids for id in ([argument] if argument in picked else _split(argument))]
        if missing := [id for id in ids if id not in picked]:
            raise InputError(
                f"the input has no text with the id {', '.join(map(repr, missing))}; "
                "give values of its id column, or FILE:LINE if it has none"
            )
        return [*self.documents, *(picked[id] for id in ids)]


def _split(argument: str) -> list[str]:
    return list(filter(None, map(str.strip, _ID_SEPARATORS.split(argument))))
