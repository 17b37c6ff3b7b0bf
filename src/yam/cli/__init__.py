"""The `yam` command. Each subcommand is one module, imported only when it is called."""

import io
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from yam.cli.usage import TranslatedCommand, UsageError, language_of, write_section
from yam.i18n import N_
from yam.rules import YamError
from yam.rules.text import tidy

COMMANDS = (
    "serve", "site", "play", "sheet", "verify",
    "advise", "review", "solve", "simulate", "match", "train",
    "score", "import", "export", "stats", "club", "backup",
)  # fmt: skip
_GROUP_FLAGS = ("-h", "--help", "--version")


class _LazyGroup(TranslatedCommand, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise UsageError("unknown_command", name=cmd_name, choices=COMMANDS)
        module = import_module("yam.cli.import_" if cmd_name == "import" else f"yam.cli.{cmd_name}")
        command: click.Command = module.command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in _GROUP_FLAGS):
            # Options may stand before the command, as in `yam --database URL stats`.
            named = next((at for at, word in enumerate(args) if word in COMMANDS), None)
            args = ["serve", *args] if named is None else [args[named], *args[:named], *args[named + 1 :]]
        return super().parse_args(ctx, args)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help(ctx, formatter)
        helps = {name: ctx.obj.gettext(self.get_command(ctx, name).help) for name in COMMANDS}
        first_sentences = [(name, text.partition(". ")[0].rstrip(".")) for name, text in helps.items()]
        write_section(formatter, ctx.obj.gettext("Commands"), first_sentences)


@click.group(
    cls=_LazyGroup,
    help=N_("Yam, the French four-column dice game. With no command, serve it to the browser."),
    subcommand_metavar="[COMMAND]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="yam-yam-yam", message="yam %(version)s", help=N_("Show the version."))
def group() -> None:
    pass


def main() -> None:
    """Run a command. Whatever goes wrong is one line on standard error."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old console cannot show every name.
    lang = language_of(sys.argv[1:])
    try:
        sys.exit(group.main(prog_name="yam", standalone_mode=False, obj=lang))
    except YamError as error:
        _refuse(lang.explain(error), 2 if isinstance(error, UsageError) else 1)
    except click.ClickException as error:
        _refuse(tidy(error.format_message()), error.exit_code)
    except click.Abort:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        cause = YamError("system_error", path=error.filename or "-", reason=error.strerror or error)
        _refuse(lang.explain(cause))


def _refuse(line: str, status: int = 1) -> NoReturn:
    click.echo(f"yam: {line}", err=True)
    sys.exit(status)
