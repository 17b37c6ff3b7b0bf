"""`yam club`, and the choice of a club that the other club commands share."""

from collections.abc import Callable

import click

from yam.cli.options import database_option, print_json, subcommand
from yam.cli.serve import DEFAULT_PORT
from yam.cli.usage import UsageError
from yam.club.imports.archive import club_name
from yam.club.members import deleting, devices, links
from yam.club.roster import Roster, edit_roster
from yam.club.upkeep import catch_up
from yam.club.wording import Wording
from yam.i18n import N_, Language
from yam.live.times import wall_ms
from yam.rules import YamError
from yam.rules.text import fold
from yam.store import Database, clubs, damage, open_database
from yam.store.clubs import Club

Change = Callable[[Roster, str, str], Roster]

club_option = click.option(
    "--club",
    "wanted",
    metavar="CLUB",
    help=N_("Its number, name or id in `yam club`. By default, the first."),
)


def choose_club(database: Database, wanted: str | None, lang: Language) -> Club | None:
    """The club asked for, or else the first if there is one. Among several, say which."""
    known = dict(enumerate(clubs.list_clubs(database), 1))
    chosen = list(known)[:1]
    if wanted is not None:
        chosen = [number for number, club in known.items() if wanted in (str(number), club.id)]
        chosen = chosen or [
            number for number, club in known.items() if club.name and fold(club.name) == fold(wanted)
        ]
        if len(chosen) != 1:
            raise YamError("unknown_club", club=wanted)
    if len(known) > 1:
        values = {"number": chosen[0], "count": len(known), "name": _name(known[chosen[0]], lang)}
        click.echo(lang.gettext("Club {number} of {count}: {name}. Choose with --club.", **values), err=True)
    return known[chosen[0]] if chosen else None


def warn_of_damage(database: Database, club: Club | None, lang: Language) -> None:
    for game_id, at_ms in damage.marked(database, club.id if club else "").items():
        line = lang.gettext(
            "The game of {date} is damaged. To delete it: yam club --delete={id}",
            date=Wording(lang).day(at_ms),
            id=game_id,
        )
        click.echo(line, err=True)


@subcommand(
    "club", N_("List the clubs, and print a secret link that opens one in a browser. Or tidy one up.")
)
@club_option
@click.option(
    "--url",
    metavar="URL",
    # The address that `yam serve` opens: a browser keeps its club for one address.
    default=f"http://127.0.0.1:{DEFAULT_PORT}",
    show_default=True,
    help=N_("The server's address, for the link."),
)
@click.option("--rename", nargs=2, metavar="NAME NEW", help=N_("Rename a player."))
@click.option("--merge", nargs=2, metavar="NAME KEPT", help=N_("Count a player's games as another's."))
@click.option("--delete", metavar="GAME", help=N_("Delete a game. `yam stats --history` gives the ids."))
@click.option("--new", metavar="NAME", help=N_("Found a club, and print its link."))
@click.option("--close", is_flag=True, help=N_("Remove all the devices of the --club. Its games stay."))
@database_option
def command(
    wanted: str | None,
    url: str,
    rename: tuple[str, str] | None,
    merge: tuple[str, str] | None,
    delete: str | None,
    new: str | None,
    close: bool,
    database: str | None,
    lang: Language,
    as_json: bool,
) -> None:
    if sum(action is not None for action in (rename, merge, delete, new, close or None)) > 1:
        raise UsageError("options_clash", choices=("--rename", "--merge", "--delete", "--new", "--close"))
    with open_database(database) as opened:
        if delete is not None:
            answer, lines = _delete(opened, delete, lang)
        elif new is not None:
            answer, lines = _list(opened, clubs.add_club(opened, club_name(new), wall_ms()), url, lang)
        elif close:
            # Never the first club by default, which is likely to be one's own.
            answer, lines = _close(opened, choose_club(opened, wanted or "?", lang), lang)
        elif names := rename or merge:
            change = Roster.renamed if rename else Roster.merged
            answer, lines = _edit(opened, choose_club(opened, wanted, lang), change, *names, lang)
        else:
            answer, lines = _list(opened, choose_club(opened, wanted, lang), url, lang)
    if as_json:
        print_json(answer)
    else:
        click.echo("\n".join(lines))


def _list(database: Database, chosen: Club | None, url: str, lang: Language) -> tuple[object, list[str]]:
    if chosen is None:
        line = lang.gettext("No club yet: the first game or import makes one, and so does --new.")
        return {"clubs": [], "link": None}, [line]
    found, lines = [], []
    for number, club in enumerate(clubs.list_clubs(database), 1):
        count = clubs.count_started(database, club.id)
        found.append({"number": number, "id": club.id, "name": club.name, "games": count})
        mark = "*" if club == chosen else " "
        lines.append(f"{mark} {number}. {_name(club, lang)} · {Wording(lang).games(count)} · {club.id}")
    link = url.rstrip("/") + links.JOINING_PATH + links.keeper_link(database, chosen.id)
    invitation = lang.gettext("While “yam serve” runs, this secret link opens the club as a keeper, once:")
    return {"clubs": found, "club": chosen.id, "link": link}, [*lines, "", invitation, link]


def _edit(
    database: Database, club: Club | None, change: Change, name: str, other: str, lang: Language
) -> tuple[object, list[str]]:
    if club is None:
        raise YamError("unknown_player", name=name)
    catch_up(database, club.id)
    person = edit_roster(database, club.id, lambda roster: change(roster, name, other)).person(name)
    line = lang.gettext(
        "{name} now stands for: {names}.", name=person.name, names=", ".join(person.spellings)
    )
    return {"name": person.name, "spellings": person.spellings}, [line]


def _delete(database: Database, game_id: str, lang: Language) -> tuple[object, list[str]]:
    if deleting.delete_any_game(database, game_id, wall_ms()):
        return {"deleted": game_id}, [lang.gettext("The game is in its club's bin, for 30 days.")]
    return {"deleted": game_id}, [lang.gettext("The game was deleted.")]


def _close(database: Database, club: Club | None, lang: Language) -> tuple[object, list[str]]:
    assert club  # One that was asked for is found or refused.
    devices.close_club(database, club.id)
    line = lang.gettext(
        "{name} is closed. A new link from “yam club” opens it again.", name=_name(club, lang)
    )
    return {"closed": club.id}, [line]


def _name(club: Club, lang: Language) -> str:
    return club.name or lang.gettext("Unnamed club")
