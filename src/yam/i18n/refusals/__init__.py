"""The sentence for each refusal's code, by area."""

from yam.i18n.refusals import (
    challenge,
    club,
    files,
    moves,
    pages,
    paper,
    phone,
    server,
    solver,
    training,
    usage,
)

_AREAS = (challenge, club, files, moves, pages, paper, phone, server, solver, training, usage)
SENTENCES: dict[str, str] = {code: sentence for area in _AREAS for code, sentence in area.SENTENCES.items()}
