"""Phones do anything in any order. A model of the club's six rules says what each may do, and then sees."""

import os
import random
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field

import pytest

from tests.club.playing import backup, play, start
from tests.server.phones import Phone, finish, rematch
from tests.serving import Player

WALKS = int(os.environ.get("TEST_WALKS", "1"))


@dataclass(eq=False)
class Club:
    id: str
    roles: dict
    """`keeper` or `member`, by device."""
    invited: dict = field(default_factory=dict)
    """Who asked each device in."""
    removed: set = field(default_factory=set)
    links: dict = field(default_factory=dict)
    """Who made each."""
    games: dict = field(default_factory=dict)
    """Who added each."""
    bin: dict = field(default_factory=dict)
    """Who added each, and who deleted it."""


class Model:
    def __init__(self):
        self.clubs = {}
        """Each device's, the one that it plays for coming last."""

    def club_of(self, device):
        return next((club for club in reversed(self.clubs.get(device, [])) if device in club.roles), None)

    def enter(self, club, device, role="member"):
        club.roles[device] = role if role == "keeper" else club.roles.get(device, role)
        club.invited.pop(device, None)
        club.removed.discard(device)
        self.clubs.setdefault(device, []).append(club)

    def let_in(self, club, device, by):
        own = self.club_of(device)
        if device in club.roles or not own or (len(own.roles) == 1 and not own.games):
            self.enter(club, device)
        else:
            club.invited[device] = by
            club.removed.discard(device)

    def may_undo(self, club, device, author):
        return club.roles[device] == "keeper" or author == device

    def remove(self, club, device):
        del club.roles[device]
        club.removed.add(device)
        club.links.clear()
        club.invited.clear()

    def may_unite(self, brought, kept, device):
        is_agreed = len(brought.roles) == 1 or kept.roles.get(kept.invited[device]) == "keeper"
        return brought.roles[device] == "keeper" and is_agreed

    def unite(self, brought, kept, device):
        self.enter(kept, device)
        for other in brought.roles.keys() - kept.removed:
            kept.roles.setdefault(other, "member")
            kept.invited.pop(other, None)
            self.clubs[other] = [kept if club is brought else club for club in self.clubs[other]]
        kept.removed |= brought.removed - kept.roles.keys() - kept.invited.keys()
        kept.games |= brought.games
        kept.bin |= brought.bin
        for emptied in (brought.roles, brought.invited, brought.links, brought.games, brought.bin):
            emptied.clear()

    def add_rematch(self, club, game_id, asker, writers):
        """It enters through the member who made it, or else the first who played in it."""
        if member := next((device for device in (asker, *writers) if device in club.roles), None):
            club.games[game_id] = member
        elif owner := next(filter(self.club_of, writers), None):
            (club := self.club_of(owner)).games[game_id] = owner
        return club


@dataclass(eq=False)
class Table:
    club: Club
    players: dict
    """By phone."""
    seats: dict
    """The phone that holds each seat, by its name."""
    devices: dict
    """The device that each phone was when it last sat down."""

    @property
    def id(self):
        return next(iter(self.players.values())).id


class Walk:
    def __init__(self, phones, seed):
        self.phones, self.chance, self.model = phones, random.Random(seed), Model()
        self.tables, self.links, self.all_clubs, self.copies = [], [], [], []

    def run(self, steps):
        acts = [self.play, self.play_again, self.play_again, self.welcome, self.welcome, self.open_link]
        acts += [self.answer, self.answer, self.remove, self.name_keeper, self.clear_cookies]
        acts += [self.send_offline_game, self.delete, self.delete, self.restore, self.open_at_the_computer]
        outcomes = Counter()
        for step in range(steps):
            act = self.chance.choice(acts) if self.tables else self.play
            outcomes[act.__name__, act(self.chance.choice(self.phones))] += 1
            for phone in self.phones:
                club = self.club(phone)
                expected = (set(club.games), club.roles[phone.device]) if club else (set(), None)
                assert (phone.games(), phone.role) == expected, (step, act.__name__, phone.name)
        return outcomes

    def club(self, phone):
        return self.model.club_of(phone.device) if phone.cookies else None

    def own_or_new_club(self, phone):
        if not self.club(phone):
            self.all_clubs.append(Club(phone.standing["club"]["id"], {}))
            self.model.enter(self.all_clubs[-1], phone.device, "keeper")
        return self.club(phone)

    def allowed(self, answer, expected):
        assert answer.is_success == bool(expected), answer.text
        return answer.is_success

    def play(self, phone):
        phones = [phone, *self.chance.sample([other for other in self.phones if other is not phone], 2)]
        players = finish(phone.table(*phones[1:]))
        club = self.own_or_new_club(phone)
        club.games[players[0].id] = phone.device
        seats, devices = {one.name: one for one in phones}, {one: one.device for one in phones}
        self.tables.append(Table(club, dict(zip(phones, players, strict=True)), seats, devices))

    def play_again(self, _):
        """Whoever asks may take another's seat. A phone that has cleared its cookies is a new device."""
        table = self.tables.pop(self.chance.randrange(len(self.tables)))
        if any(table.id in club.bin for club in self.all_clubs):
            return None
        asker = self.chance.choice(list(table.players))
        for phone, player in table.players.items():
            phone.sit(player)
            if phone.device in table.club.roles or table.devices[phone] not in table.club.removed:
                table.devices[phone] = phone.device
        (first,) = rematch(table.players[asker])
        table.players = {one: Player(one.server, first.id, old.token) for one, old in table.players.items()}
        names = [seat["name"] for seat in first.state()["seats"]]
        if self.chance.random() < 0.4:
            first.post(
                f"seats/{(seat := self.chance.randrange(3))}/handover", {"keep": True}
            ).raise_for_status()
            table.seats[names[seat]] = asker
            table.players = {
                one: player for one, player in table.players.items() if one in table.seats.values()
            }
        finish(list(table.players.values()))
        writers = [table.devices[table.seats[name]] for name in names]
        table.club = self.model.add_rematch(table.club, first.id, table.devices[asker], writers)
        self.tables.append(table)
        return first.id in table.club.games

    def welcome(self, phone):
        if not (club := self.club(phone)) or not (guests := phone.standing["club"]["guests"]):
            return None
        device = self.chance.choice(guests)["id"]
        asked = phone.tell("/club/welcome", chosen=[device])["asked"]
        self.model.let_in(club, device, phone.device)
        assert bool(asked) == (device in club.invited)
        return bool(asked)

    def open_link(self, phone):
        """One that a member shares now, or did once."""
        if club := self.club(sharer := self.chance.choice(self.phones)):
            self.links.append(sharer.link)
            club.links[self.links[-1]] = sharer.device
        if not self.links:
            return None
        key = self.chance.choice(self.links)
        club = next((club for club in self.all_clubs if key in club.links), None)
        if self.allowed(phone.post("/club/join", json={"key": key}), club):
            self.model.let_in(club, phone.device, club.links[key])
        return bool(club)

    def answer(self, _):
        invited = [
            (one, club)
            for one in self.phones
            for club in self.all_clubs
            if one.cookies and one.device in club.invited
        ]
        if not invited:
            return None
        phone, club = self.chance.choice(invited)
        if not (own := self.club(phone)) or self.chance.random() < 0.3:
            phone.tell("/club/open", club=club.id)
            return self.model.enter(club, phone.device)
        answer = phone.post("/club/unite", json={"brought": own.id, "kept": club.id})
        if self.allowed(answer, self.model.may_unite(own, club, phone.device)):
            self.model.unite(own, club, phone.device)
            self.all_clubs.remove(own)
            self.copies = [(club if where is own else where, copy) for where, copy in self.copies]
            for table in self.tables:
                table.club = club if table.club is own else table.club
        return answer.is_success

    def rule_over_another(self, phone, path, **body):
        if not (club := self.club(phone)) or len(club.roles) < 2:
            return None
        device = self.chance.choice([other for other in club.roles if other != phone.device])
        answer = phone.post(path, json={"device": device, **body})
        return device if self.allowed(answer, club.roles[phone.device] == "keeper") else None

    def remove(self, phone):
        if device := self.rule_over_another(phone, "/club/devices/remove"):
            self.model.remove(self.club(phone), device)
        return bool(device)

    def name_keeper(self, phone):
        if device := self.rule_over_another(phone, "/club/devices/keeper", keeper=True):
            self.club(phone).roles[device] = "keeper"
        return bool(device)

    def clear_cookies(self, phone):
        phone.cookies.clear()

    def open_at_the_computer(self, phone):
        club, address = self.chance.choice(self.all_clubs), phone.headers.pop("X-Forwarded-For")
        answer = phone.post(
            "/club/open-as-keeper", json={"club": club.id}, headers={"Origin": phone.server.url}
        )
        phone.headers["X-Forwarded-For"] = address
        answer.raise_for_status()
        self.model.enter(club, phone.device, "keeper")

    def send_offline_game(self, phone):
        """A new one, and again all that its club was ever sent, deleted or not."""
        before, copy = phone.games(), backup(play(start([phone.name])))
        phone.post("/club/import/phone", content=copy).raise_for_status()
        (game_id,) = phone.games() - before
        (club := self.own_or_new_club(phone)).games[game_id] = phone.device
        for older in [older for where, older in self.copies if where is club]:
            phone.post("/club/import/phone", content=older).raise_for_status()
        self.copies.append((club, copy))

    def delete(self, phone):
        own = self.club(phone)
        club = own if own and self.chance.random() < 0.8 else self.chance.choice(self.all_clubs)
        if not club.games:
            return None
        game_id = self.chance.choice(list(club.games))
        may = club is own and self.model.may_undo(club, phone.device, club.games[game_id])
        if self.allowed(phone.delete(f"/club/games/{game_id}"), may):
            club.bin[game_id] = club.games.pop(game_id), phone.device
        return may

    def restore(self, phone):
        if not (club := self.club(phone)) or not club.bin:
            return None
        game_id = self.chance.choice(list(club.bin))
        may = self.model.may_undo(club, phone.device, club.bin[game_id][1])
        if self.allowed(phone.post(f"/club/games/{game_id}/restore"), may):
            club.games[game_id] = club.bin.pop(game_id)[0]
        return may


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(WALKS))
def test_each_phone_sees_its_clubs_games_and_no_other(server, seed):
    with ExitStack() as stack:
        phones = [stack.enter_context(Phone(server, name)) for name in ("Zoé", "Inès", "Léa", "Maud")]
        assert len(Walk(phones, seed).run(80)) > 15
