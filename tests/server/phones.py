"""A browser with its cookies, as the club's tests drive it."""

from ipaddress import ip_network

import httpx

from tests.live.hosting import ONE_BOX
from tests.serving import PATIENCE_S, Player
from yam.live.keys import hashed

_ADDRESSES = ip_network("127.1.0.0/16").hosts()


class Phone(httpx.Client):
    def __init__(self, server, name="Zoé", *, at_the_computer=False):
        """A phone calls through a proxy, from an address that has its own allowance of requests."""
        headers = {} if at_the_computer else {"X-Forwarded-For": str(next(_ADDRESSES))}
        super().__init__(
            base_url=server.url, timeout=PATIENCE_S, trust_env=False, verify=False, headers=headers
        )
        self.server, self.name = server, name

    @property
    def key(self):
        return self.cookies["yam_club"]

    @property
    def device(self):
        return hashed(self.key)

    @property
    def link(self):
        """The key of the secret link that she shares."""
        return self.ask("/club/devices")["link"].partition("#key=")[2]

    @property
    def standing(self):
        return self.ask("/club/standing")

    @property
    def role(self):
        club = self.standing["club"]
        return club and club["device"]["role"]

    def ask(self, path, **options):
        return self.get(path, **options).raise_for_status().json()

    def tell(self, path, **body):
        return self.post(path, json=body).raise_for_status().json()

    def games(self):
        """The ids of those that her club lists."""
        return {result["id"] for result in self.ask("/club/results")["results"]}

    def host(self, players=("Zoé", "Inès"), **options):
        made = self.tell("/api/games", **{"players": players, "rules": "simple", "start": True, **options})
        return Player(self.server, made["id"], made["token"])

    def table(self, *guests, start=True):
        """A game of one box that she hosts. Returns each phone's player."""
        host = self.host([self.name], rules=ONE_BOX, dice="real", start=False)
        tokens = [guest.tell(f"{host.path}/seats", name=guest.name)["token"] for guest in guests]
        if start:
            host.do("start")
        return [host, *(Player(self.server, host.id, token) for token in tokens)]

    def sit(self, player):
        """What the table's page sends, and then gets."""
        self.post(f"/club/tables/{player.id}", headers=player.headers).raise_for_status()
        return self.ask(f"/api/club/tables/{player.id}", headers=player.headers)

    def welcome(self, *guests):
        return self.tell("/club/welcome", chosen=[guest.device for guest in guests])

    def type_game(self, totals, **more):
        players = [{"name": name, "total": total} for name, total in totals.items()]
        return self.post("/club/games", json={"players": players, **more})

    def upload(self, content, name="games.csv", path="/club/import", **form):
        return self.post(path, files={"file": (name, content)}, data=form)


def finish(players):
    """Each seat's box is written by whichever of these players holds it."""
    state = players[0].state()
    while state["status"] == "playing":
        seat = state["active"][0]
        move = {"step": state["seats"][seat]["step"], "box": "libre.chance", "points": 5}
        answers = (player.send("write", seat, **move) for player in players)
        state = next(answer for answer in answers if answer.is_success).json()
    return players


def rematch(asker, *others, **options):
    next_id = asker.do("rematch", **options)["next"]
    return [player.in_game(next_id) for player in (asker, *others)]
