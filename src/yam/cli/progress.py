"""What long commands show on standard error while they work."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import click

from yam.cli.options import console
from yam.i18n import Language
from yam.rules import RuleSet
from yam.solver.installed import require_numba
from yam.solver.networks.paths import network_path
from yam.solver.training.allowance import games_allowed


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to tell how much is done, and out of how much. Only a terminal shows the bar."""
    from rich.progress import Progress

    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def learning_bar(rules: RuleSet, lang: Language) -> Iterator[Callable[[int, int], None]]:
    """For the training of house rules. If none begins, nothing is shown."""
    with ExitStack() as shown:

        @cache
        def bar() -> Callable[[int, int], None]:
            told = lang.gettext("Learning the rules “{rules}”. This is done once.", rules=lang.rules(rules))
            click.echo(told, err=True)
            return shown.enter_context(progress_bar(lang.gettext("Training")))

        yield lambda done, total: bar()(done, total)


def learn_rules(rules: RuleSet, lang: Language) -> None:
    """Give these rules a network, if they have none and one may be trained."""
    if games_allowed() and not network_path(rules):
        from yam.solver.training.first_need import ensure_network

        tell_of_compiling(lang)
        with learning_bar(rules, lang) as progress:
            ensure_network(rules, progress)


def tell_of_compiling(lang: Language) -> None:
    """If the solver has to be compiled during this command, say so, once."""
    require_numba()
    from numba.core import event

    context = click.get_current_context()

    class Teller(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if not context.meta.get(__name__):
                context.meta[__name__] = True
                click.echo(
                    lang.gettext("Compiling the solver. This is done once, in a few seconds."), err=True
                )

        def on_end(self, _: object) -> None:
            pass

    context.with_resource(event.install_listener("numba:compile", Teller()))
