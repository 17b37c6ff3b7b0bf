"""Refusals of the club: its players, its imports and its house rules."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "no_club": N_("This device has no club yet. Play a game, or open a club's secret link."),
    "bad_club_link": N_(
        "This link opens no club. It may be incomplete, used or replaced: ask a member for a new one."
    ),
    "shut_out": N_("This device was removed from its club. To come back, ask a member for the club's link."),
    "private_server": N_(
        "This server is kept for its own clubs. Ask a member to invite you to a game, or for the secret link."
    ),
    "members_rematch": N_("On this server, it is for a member of the club to start this rematch."),
    "members_correct": N_("This game is in a club's history, which only its members can change."),
    "keepers_only": N_("Only a keeper of the club can do this."),
    "keepers_undo": N_("Someone else did this, so only a keeper of the club can change it."),
    "keepers_unite": N_("It takes a keeper of each club to unite them."),
    "own_screen_keeps": N_("Only someone at the server's own computer can do this."),
    "last_keeper": N_("You are the club's only keeper. Name another before you leave."),
    "invitation_over": N_("This invitation is over. Ask a member of that club for a new one."),
    "too_many_devices": N_("A club has {most} devices at most. Remove those that are no longer used."),
    "not_from_paper": N_("Only a game from paper can be edited."),
    "unknown_club": N_("No single club matches “{club}”. The command “yam club” lists them."),
    "bad_club_name": N_("A club's name has {longest} characters at most."),
    "unknown_player": N_("Nobody called “{name}” has played in this club."),
    "player_has_games": N_("{name} has games in this club, so she cannot be removed."),
    "tv_link_ended": N_("This TV link has ended. The club's ranking gives a new one."),
    "player_exists": N_(
        "The club already has a player called {name}. If she is the same person, merge them."
    ),
    "too_many_names": N_("That would be more than {most} different names."),
    "too_many_house_rules": N_("A club keeps at most {most} house rule sets. Delete one to make room."),
    "rules_gone": N_("The club no longer has these rules. Choose others."),
    "file_changed": N_("The file has changed or cannot be read. Choose it again."),
    "damaged_games": N_("Nothing was added. Damaged games: {count}. With --skip-faulty, the others go in."),
    "deleted_left_out": N_("Games left out because the club has deleted them: {count}."),
    "corrections_left_out": N_(
        "Corrections left out because only a keeper may change a game that someone else added: {count}."
    ),
    "bad_game": N_("{game}: {cause}"),
    "bad_game_date": N_("A game cannot have been played on {date}. Check the year."),
    "bad_total": N_(
        "{name}: {total} is not possible under these rules, where totals go from {low} to {high}."
    ),
    "game_already_there": N_("The club already has a game with this date, these players and these totals."),
    "names_made_up": N_(
        "Some sheets bear no name (games: {count}). They go under names such as “{name}”, which you can "
        "rename or merge afterwards."
    ),
    "bad_game_id": N_("A game's id must have 22 letters, digits, dashes or underscores."),
    "unfinished_left_out": N_("Games left out because they are not over: {count}."),
    "import_running": N_(
        "Another import is under way in this club, so nothing was added. Try again after it."
    ),
    "damaged_archive": N_("This archive is damaged, or is not an ordinary zip. It may have been cut short."),
    "archive_without_games": N_(
        "This zip holds no game record. If it holds spreadsheets, unpack them first."
    ),
    "archive_too_large": N_("Once unpacked, the archive is larger than {limit_mb} MB."),
    "archive_too_many_files": N_("The archive holds more than {most} files."),
    "archive_too_many_rules": N_("The archive's games have more than {most} different rule sets."),
    "bad_export_name": N_("The name of the file must end in: {endings}"),
}
