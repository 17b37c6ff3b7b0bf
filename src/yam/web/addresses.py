"""The pages of `ui/pages/` that a server shows at addresses of its own."""

ADDRESSES = {
    "/": "index",
    "/rules": "rules",
    "/adviser": "adviser",
    "/print": "print",
    "/house-rules": "house-rules",
    "/j/{code}": "join",
    "/g/{game_id}": "table",
    "/w/{watch_id}": "table",
    "/g/{game_id}/review": "review",
    "/club/add": "club-add",
    "/club/bin": "club-bin",
    "/club/games/{game_id}": "club-game",
    "/club/games/{game_id}/edit": "club-add",
    "/club/import": "club-import",
    "/club/join": "club-join",
    "/club/share": "club-members",
    "/club": "club-ranking",
    "/club/player": "club-player",
    "/club/history": "club-history",
    "/club/challenges": "club-challenges",
    "/club/tv": "club-tv",
}


def needs_server(page: str) -> bool:
    """Any other page is also a file, `NAME.html`, on a server and on a static host."""
    return page in ("error", "house-rules", "join") or page.startswith("club")
