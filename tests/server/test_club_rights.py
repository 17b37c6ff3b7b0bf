"""Phones play, share, shut out and unite in any order, and a model written from the club's page for players
says who may, and who then sees which games."""

import itertools
import os
import random
import re
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field

import pytest

from tests.live.hosting import ONE_BOX
from tests.server.test_club_members import Member, rematch
from tests.serving import Player
from yam.live.keys import hashed

WALKS = int(os.environ.get("TEST_WALKS", "1"))
_moments = itertools.count(1, 2)


@dataclass(eq=False)
class Club:
    shut_at: int = 0


@dataclass(eq=False)
class Key:
    """A device's, or a link's."""

    secret: str
    club: Club
    rank: int
    is_link: bool = False
    ended: bool = False
    shut_out_of: Club | None = None

    @property
    def barred_from(self):
        return self.club if self.ended else self.shut_out_of


@dataclass(eq=False)
class Game:
    players: dict
    """By phone, in the order of the seats."""
    host: Member
    club: Club | None
    for_guests: bool
    made_at: int = field(default_factory=lambda: next(_moments))
    sitters: dict = field(default_factory=dict)
    rematched: bool = False


class Walk:
    def __init__(self, phones, seed, outcomes):
        self.phones, self.chance, self.outcomes = phones, random.Random(seed), outcomes
        self.keys, self.games, self.held = [], [], dict.fromkeys(phones)

    def run(self, steps):
        acts = [self.play, self.play, self.play_again, self.open_link, self.shut_out, self.shut_out]
        acts += [
            self.unite,
            self.unite,
            self.replace_link,
            self.come_back_to_a_table,
            self.correct,
            self.delete,
        ]
        for step in range(steps):
            act = self.chance.choice(acts) if step > 1 and self.games else self.play
            outcome = act(self.chance.choice(self.phones))
            self.outcomes[act.__name__, outcome] += 1
            for phone in self.phones:
                seen = set(re.findall(r'href="/club/games/([\w-]{22})"', phone.page("/club/history")))
                hers = [game for game in self.games if game.club and game.club is self.club_of(phone)]
                assert seen == {game.players[game.host].id for game in hers}, (step, act.__name__, outcome)

    def club_of(self, phone):
        key = self.held[phone]
        return key.club if key and not key.ended else None

    def enrol(self, phone, club, rank):
        barred = self.held[phone] and self.held[phone].barred_from
        self.held[phone] = Key(phone.key, club, rank, shut_out_of=None if barred is club else barred)
        self.keys.append(self.held[phone])

    def end(self, club, keys):
        club.shut_at = next(_moments)
        for key in keys:
            key.ended = True

    def bars(self, game, phone):
        known = filter(None, (self.held[phone], game.sitters.get(phone)))
        return self.club_of(phone) is not game.club and any(key.barred_from is game.club for key in known)

    def welcomes(self, game, phone):
        has_member = any(key.club is game.club and not key.ended for key in game.sitters.values())
        is_open = has_member and game.made_at > game.club.shut_at and not game.for_guests
        return is_open and not self.bars(game, phone)

    def sit(self, game, phone, *, playing=False):
        joined = phone.sit(game.players[phone]).raise_for_status().json()["joined"]
        game.club = game.club or (self.club_of(phone) if playing else None)
        assert joined == (not self.club_of(phone) and self.welcomes(game, phone))
        if joined:
            self.enrol(phone, game.club, next(_moments))
        before = game.sitters.get(phone)
        is_known = before and game.club in (before.club, before.barred_from)
        if self.held[phone] and (not is_known or self.club_of(phone) is game.club):
            game.sitters[phone] = self.held[phone]  # A seat keeps its device from game to game.
        return joined

    def finish(self, game):
        for phone in game.players:
            self.sit(game, phone, playing=True)
        for seat, player in enumerate(game.players.values()):
            player.do("write", seat=seat, step=0, box="libre.chance", points=5)
        self.games.append(game)

    def play(self, phone):
        guests = self.chance.sample([other for other in self.phones if other is not phone], 2)
        host = phone.host(["Zoé"], rules=ONE_BOX, dice="real", start=False)
        if not self.club_of(phone):
            phone.post("/club/new").raise_for_status()
            self.enrol(phone, Club(), 0)
        players = {phone: host} | {guest: host.invite(f"Amie {n}") for n, guest in enumerate(guests)}
        if for_guests := self.chance.random() < 0.25:
            phone.sit(host, "/guests", guests=True).raise_for_status()
        host.do("start", step=0)
        self.finish(Game(players, phone, self.club_of(phone), for_guests))

    def at_a_table(self):
        game = self.chance.choice(self.games[-4:])
        return game, self.chance.choice(list(game.players))

    def play_again(self, _):
        game, phone = self.at_a_table()
        if game.rematched:
            return None
        game.rematched, key, next_id = True, game.sitters.get(phone), rematch(game.players[phone]).id
        is_member = key and key.club is game.club and not key.ended
        is_doubtful = game.club and (
            game.made_at < game.club.shut_at or (key and key.barred_from is game.club)
        )
        club, (first, *others) = game.club if is_member or not is_doubtful else None, game.players
        players = {one: Player(one.server, next_id, game.players[one].token) for one in (*others, first)}
        self.finish(Game(players, phone, club, game.for_guests, sitters=game.sitters))
        return bool(club)

    def come_back_to_a_table(self, _):
        return self.sit(*self.at_a_table())

    def correct(self, _):
        game, phone = self.at_a_table()
        key, seat = game.sitters.get(phone), list(game.players).index(phone)
        is_former = key and game.club and key.barred_from is game.club and game.made_at < game.club.shut_at
        answer = game.players[phone].send(
            "correct", seat, box="libre.chance", points=self.chance.randint(5, 30)
        )
        assert answer.status_code == (403 if is_former else 200)
        return not is_former

    def delete(self, _):
        game, phone = self.at_a_table()
        player = game.players[phone]
        allowed = phone is game.host and not (game.club and self.bars(game, phone))
        assert phone.delete(f"/club/games/{player.id}", headers=player.headers).status_code == (
            200 if allowed else 403
        )
        if allowed:
            self.games.remove(game)
        return allowed

    def open_link(self, phone):
        """One that a member shares now, or did once."""
        sharer = self.chance.choice(self.phones)
        if self.club_of(sharer) and (secret := sharer.link) not in [key.secret for key in self.keys]:
            self.keys.append(Key(secret, self.club_of(sharer), self.held[sharer].rank, is_link=True))
        if not (links := [key for key in self.keys if key.is_link]):
            return None
        link, choice = self.chance.choice(links), self.chance.choice(["switch", "unite"])
        answer, own = phone.post("/club/join", json={"key": link.secret, choice: True}), self.held[phone]
        if link.ended:
            assert answer.status_code == 404
        elif self.club_of(phone) is link.club:
            own.rank = min(own.rank, link.rank)
        elif choice == "unite" and self.club_of(phone):
            assert answer.is_success == self.bring(own, link.club, link.rank)
        else:
            self.enrol(phone, link.club, link.rank)
        return answer.is_success

    def unite(self, _):
        game, phone = self.at_a_table()
        if not game.club or self.club_of(phone) in (None, game.club):
            return None
        allowed = self.welcomes(game, phone) and self.bring(self.held[phone], game.club, None)
        assert phone.sit(game.players[phone], "/unite").status_code == (200 if allowed else 403)
        return allowed

    def bring(self, bringer, club, rank):
        """Unite the clubs if she may."""
        brought, now = bringer.club, next(_moments)
        others = [key for key in self.keys if not key.ended and key is not bringer]
        if bringer.rank or any({key.club, key.shut_out_of} == {brought, club} for key in others):
            return False
        for key in self.keys:
            if key.club is brought:
                key.club, key.rank = club, now + bool(key.rank)
            if key.shut_out_of in (brought, club):
                key.shut_out_of = None if key.club is club else club
        bringer.rank, club.shut_at = now if rank is None else rank, max(club.shut_at, brought.shut_at)
        for game in self.games:
            game.club = club if game.club is brought else game.club
        return True

    def shut_out(self, phone):
        club, own = self.club_of(phone), self.held[phone]
        target = self.chance.choice([key for key in self.keys if not (key.is_link or key.ended)])
        status = phone.post("/club/shut-out", json={"device": hashed(target.secret)}).status_code
        allowed = target.club is club and target is not own and own.rank <= target.rank
        assert status == (404 if not club else 200 if allowed or target.club is not club else 403)
        if allowed:
            links = (key for key in self.keys if key.is_link and (key.club, key.rank) == (club, target.rank))
            self.end(club, [target, *links])
        return allowed

    def replace_link(self, phone):
        club = self.club_of(phone)
        allowed = bool(club) and not self.held[phone].rank
        assert phone.post("/club/key").is_success == allowed
        if allowed:
            self.end(club, [key for key in self.keys if key.club is club and key is not self.held[phone]])
            self.held[phone].secret = phone.key
        return allowed


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(WALKS))
def test_each_phone_does_and_sees_what_the_club_allows(server, seed):
    outcomes = Counter()
    with ExitStack() as stack:
        phones = [stack.enter_context(Member(server)) for _ in range(4)]
        for phone in phones:  # As a proxy would, so that each walk has its own allowance of requests.
            phone.headers["X-Forwarded-For"] = f"127.1.{seed // 256}.{seed % 256}"
        Walk(phones, seed, outcomes).run(30)
    assert len(outcomes) > 5
