"""The `semsieve` command: finds the subcommand, and turns what goes wrong into one line and an exit status."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import click
from click.shell_completion import CompletionItem

from semsieve.commands.messages import SKIPPED, clear_progress, say
from semsieve.errors import InputError

# Each is the function `command` in the module of that name, which imports the library only once it runs.
COMMANDS = (
    "filter",
    "expand",
    "index",
    "terms",
    "people",
    "run",
    "train",
    "classify",
    "evaluate",
    "segment",
    "sememes",
    "fetch",
    "serve",
)

_RECORDS_SKIPPED, _MISTAKE = 1, 2
# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _TextOrFile(click.types.StringParamType):
    """click's own `Path` would do, but most arguments here may also be a typed text, a wildcard or an address."""

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        return [CompletionItem(incomplete, type="file")]


def _finished(command: click.Command) -> click.Command:
    """Its first sentence is listed whole, where click would cut it off, and its arguments complete as files."""
    command.short_help = command.get_short_help_str(limit=sys.maxsize)
    for parameter in command.params:
        if parameter.type is click.STRING:
            parameter.type = _TextOrFile()
    for subcommand in getattr(command, "commands", {}).values():
        _finished(subcommand)
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # To suggest a name for a misspelt one, click needs them all.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            self.add_command(_finished(import_module(f"semsieve.commands.{name}").command), name)
        return self.commands.get(cmd_name)

    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> NoReturn:
        if args is None:
            _restart_in_utf8_if_needed()
        # The reader expands wildcards itself. click would also expand a typed question on Windows.
        options |= {"standalone_mode": False, "windows_expand_args": False}
        for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors=errors)
        # The default of 700 would have the collector walk each batch of results many times over.
        gc.set_threshold(50_000)
        # Python would spend a tenth of a second at its exit on taking the libraries' objects apart.
        atexit.register(gc.freeze)
        try:
            sys.exit(super().main(args, *more, **options))
        except click.exceptions.NoArgsIsHelpError as error:
            error.show()
        except click.UsageError as error:
            say(f"{error.format_message()} See '{error.ctx.command_path if error.ctx else 'semsieve'} --help'.")
        except (InputError, click.ClickException) as error:
            say(str(error))
        except OSError as error:
            say(f"{error.filename or 'cannot write the results'}: {error.strerror or error}")
        except click.Abort:
            sys.exit(_INTERRUPTED)
        sys.exit(_MISTAKE)

    def invoke(self, ctx: click.Context) -> int:
        try:
            super().invoke(ctx)
        except KeyboardInterrupt:
            return _INTERRUPTED
        except OSError as error:
            if error.errno != errno.EPIPE and not (os.name == "nt" and error.errno == errno.EINVAL):
                raise
            # Python flushes standard output once more as it exits, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        finally:
            clear_progress()
        return _RECORDS_SKIPPED if ctx.meta.get(SKIPPED) else 0


def _restart_in_utf8_if_needed() -> None:
    """Under an ASCII locale, Python hands over a Chinese argument undecoded, and decoded it could name no file."""
    if sys.getfilesystemencoding() == "ascii" and not all(map(str.isascii, sys.argv[1:])):
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _show_version(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        from importlib.metadata import distributions

        versions = (distribution.version for distribution in distributions(name="semsieve"))
        click.echo(f"semsieve {next(versions, '(run from its source)')}")
        ctx.exit()


@click.group("semsieve", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
def main() -> None:
    """Find more of what you want from a few examples, in Chinese and English.

    \b
    Examples:
      semsieve filter inbox.jsonl --like liked/
      semsieve segment "货币政策传导机制"
    """
