import click
import numba
import pytest

from yam.cli.progress import tell_of_compiling
from yam.i18n import language


@pytest.mark.slow
def test_a_command_that_compiles_says_so_once_and_one_that_does_not_is_silent(capsys):
    first, second = numba.njit(lambda: 1), numba.njit(lambda: 2)
    for told in ("Compiling the solver. This is done once, in a few seconds.\n", ""):
        with click.Context(click.Command("advise")):
            tell_of_compiling(language("en"))
            assert first() + second() == 3
        assert capsys.readouterr() == ("", told)
