"""Help and usage errors in the reader's language, since click's own words are English alone."""

import re
from collections.abc import Sequence

import click

from yam.i18n import LANGUAGES, N_, Language, language, system_language
from yam.rules import YamError

_PLACEHOLDERS = (
    N_("ADDRESS"), N_("COMMAND"), N_("DIR"), N_("FILE"), N_("GAME"),
    N_("KEPT"), N_("LINK"), N_("NAME"), N_("NEW"), N_("RECORD"), N_("SECONDS"),
)  # fmt: skip


class UsageError(YamError):
    """The command line itself is wrong."""


def language_of(arguments: Sequence[str]) -> Language:
    """Read ahead of click, which may refuse the line before it gets to `--lang`."""
    return chosen_language(_given("--lang", arguments))


def chosen_language(code: str | None) -> Language:
    return language(code) if code and code in LANGUAGES else system_language()


def _given(flag: str, arguments: Sequence[str]) -> str:
    """The last value given to an option, as `--flag value` or `--flag=value`."""
    value, words = "", iter(arguments)
    for word in words:
        name, equals, attached = word.partition("=")
        if name == flag:
            value = attached if equals else next(words, value)
    return value


class TranslatedCommand(click.Command):
    """Its `help` texts are marked with `N_`. The context's `obj` is the language."""

    allow_extra_args = True  # Refused below, in our own words.

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            extra = super().parse_args(ctx, list(args))
        except click.UsageError as error:
            raise _reworded(error, ctx, args) from None
        if extra and not isinstance(self, click.Group):
            raise UsageError("extra_argument", value=extra[0], command=ctx.command_path)
        return extra

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.help = N_("Show this help.")
        return option

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        lang: Language = ctx.obj
        pieces = _with_placeholders(" ".join(self.collect_usage_pieces(ctx)), lang)
        formatter.write_usage(ctx.command_path, pieces, prefix=lang.gettext("Usage:") + " ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(lang.gettext(str(self.help)))
        options = [one for one in self.get_params(ctx) if isinstance(one, click.Option)]
        write_section(formatter, lang.gettext("Options"), [_described(one, ctx) for one in options])


def write_section(formatter: click.HelpFormatter, title: str, rows: list[tuple[str, str]]) -> None:
    formatter.write_paragraph()
    formatter.write_text(title)
    with formatter.indentation():
        formatter.write_dl(rows)


def _described(option: click.Option, ctx: click.Context) -> tuple[str, str]:
    lang: Language = ctx.obj
    flags = ", ".join(option.opts) + ("" if option.is_flag else f" {option.make_metavar(ctx)}")
    sentences = [lang.gettext(option.help)] if option.help else []
    if option.show_default:
        sentences.append(lang.gettext("By default, {value}.", value=option.default))
    return _with_placeholders(flags, lang), " ".join(sentences)


def _with_placeholders(text: str, lang: Language) -> str:
    return re.sub("|".join(_PLACEHOLDERS), lambda found: lang.gettext(found[0]), text)


def _reworded(error: click.UsageError, ctx: click.Context, arguments: Sequence[str]) -> UsageError:
    command = ctx.command_path
    if isinstance(error, click.NoSuchOption):
        return UsageError("unknown_option", option=error.option_name, command=command)
    if not isinstance(error, click.BadParameter) or error.param is None:
        return UsageError("bad_option_use", option=getattr(error, "option_name", command), command=command)
    kind, is_option = error.param.type, isinstance(error.param, click.Option)
    key = error.param.opts[-1] if is_option else _with_placeholders(error.param.human_readable_name, ctx.obj)
    if isinstance(error, click.MissingParameter):
        return UsageError("missing_key", key=key)
    if isinstance(kind, click.Choice):
        return UsageError("bad_choice", key=key, value=_given(key, arguments), choices=kind.choices)
    if isinstance(kind, click.IntRange | click.FloatRange):
        return UsageError("option_needs_range", key=key, low=kind.min, high=kind.max)
    if isinstance(kind, click.Path):
        return UsageError("option_needs_file" if kind.file_okay else "option_needs_folder", key=key)
    return UsageError("option_needs_number", key=key)
