"""Refusals of the store and the server."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "game_not_found": N_("This game does not exist, or was deleted. Check the link."),
    "code_not_found": N_(
        "No game is waiting under this code. If it has started, ask for its link: Menu, then Add a player."
    ),
    "game_damaged": N_("This game is damaged and can no longer be opened. The others are not affected."),
    "page_not_found": N_("There is no such page."),
    "method_not_allowed": N_("This address does not take that kind of request."),
    "bad_token": N_("This device holds no seat in this game."),
    "watching_only": N_("This link is only for watching."),
    "bad_origin": N_("This request came from another site."),
    "own_screen_only": N_("This can only be done on the screen of the computer that runs Yam."),
    "address_fixed": N_("Yam was started with --host, which decides who can reach it."),
    "id_reused": N_("This request's id was already used for another request."),
    "bad_body": N_("The request must be a JSON object, sent as application/json."),
    "bad_request": N_("{key}: this value is not accepted ({reason})."),
    "body_too_large": N_("That is too large to send: the limit is {limit_kb} KB."),
    "body_too_slow": N_("That took too long to send. Try again on a better connection."),
    "too_many_requests": N_("Not so fast! Try again in {seconds} s."),
    "too_many_sockets": N_("Too many screens are connected. Close one and try again."),
    "server_busy": N_("The server is busy. Try again in a moment."),
    "disk_full": N_(
        "The server's disk is full, so nothing can be saved. The game waits, and nobody loses a turn."
    ),
    "database_unavailable": N_("The server cannot save just now. The game waits, and nobody loses a turn."),
    "database_failed": N_("The database cannot be used: {reason}"),
    "database_refused": N_("{path} was left untouched. {cause}"),
    "database_damaged": N_(
        "The database is damaged ({reason}). “yam export -o club.zip” saves the games that can still be "
        "read. Then restore a backup, and import that zip."
    ),
    "no_copy_before_upgrade": N_(
        "The database was not upgraded, as no copy of it could be made first. {cause}"
    ),
    "database_newer": N_(
        "The database comes from a newer version of Yam (schema {revision}). Update Yam to open it."
    ),
    "database_encoding": N_(
        "The database is encoded in {encoding}, and Yam needs UTF8. Make one with “createdb --encoding=UTF8 "
        "--template=template0”, and move any games to it with pg_dump."
    ),
    "database_served": N_(
        "Another Yam is already serving {path}. Use that one, or stop it first. "
        "Several servers need PostgreSQL."
    ),
    "database_foreign": N_("This database belongs to another program."),
    "database_not_empty": N_(
        "The destination already holds games or clubs. Choose a new file or an empty database."
    ),
    "bad_database_url": N_(
        "The database must be a file, sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME."
    ),
    "postgres_extra_missing": N_(
        "PostgreSQL needs Yam's “postgres” extra. In Yam's folder, run: pip install \".[postgres]\""
    ),
    "numba_missing": N_(
        "Bots and hints at a shared table need Numba, which could not be installed on this computer. "
        "Install Python 3.13 from python.org, then start Yam again."
    ),
    "folder_unwritable": N_(
        "Yam cannot write in {path} ({reason}). Set YAM_HOME to a folder that you can write in."
    ),
    "port_taken": N_(
        "Port {port} is already in use. Yam may be running already; if not, try --port {other}."
    ),
    "cannot_listen": N_("Yam cannot listen on {host}, port {port} ({reason}). Try another --port or --host."),
    "bad_public_url": N_(
        "“{url}” is not an address that phones can reach, such as https://yam.example.org (with no path)."
    ),
}
