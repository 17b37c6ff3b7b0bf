"""A progress bar for long commands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from yam.cli.options import console


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to tell how much is done, and out of how much. Only a terminal shows the bar."""
    from rich.progress import Progress

    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
