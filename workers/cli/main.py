"""The root command: finds subcommands, reads the settings file, and turns users' errors into short messages."""

import atexit
import gc
import os
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from annotator import __version__
from annotator.errors import AnnotatorError

# Each is the attribute `command` of the module of the same name, imported only when it is needed.
COMMANDS = tuple(sorted(path.stem.replace("_", "-") for path in (Path(__file__).parent / "commands").glob("[a-z]*.py")))


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return import_module(f"workers.cli.commands.{cmd_name.replace('-', '_')}").command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AnnotatorError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(cause) from error


def leaves(ctx: click.Context, command: click.Command) -> Iterator[click.Command]:
    """Every command that can be run, at any depth."""
    if not isinstance(command, click.Group):
        yield command
        return
    for name in command.list_commands(ctx):
        if child := command.get_command(ctx, name):
            yield from leaves(ctx, child)


@click.command(cls=Root, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__)
def main() -> None:
    """Link names in news to Wikipedia, cluster the unknown ones, and fill TAC-KBP slots."""
    # Our matrices are small: more BLAS threads would only spin. It must be said before numpy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # or Python would walk every cache once more on its way out
