"""The words that families put on their sheets, in French and in English."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from yam.paper.reading.values import find_date, is_value, number, plain
from yam.rules import Column, Row, RuleSet
from yam.table.state import MAX_NAME


def _spellings(table: str) -> dict[str, str]:
    spelled = ((meaning, f"{meaning},{words}") for meaning, words in _WORDS[table].items())
    return {"".join(word.split()): meaning for meaning, words in spelled for word in words.split(",")}


_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_FACES, _ROWS, _COLUMNS, _HEADINGS, _ABSENCES, _COMMON_NOUNS = map(_spellings, _WORDS)
_FACE = re.compile(
    r"(?:(?:total|somme|sum|nombre) )?(?:(?:les?|des?|du|d|l|of|the|faces?) ){0,2}x?(\w+|\d s)"
)
_ARTICLE = re.compile(r"^(les?|la|l|the) ")
_SUMS = tuple(
    (kind, re.compile(pattern))
    for kind, pattern in (
        ("remark", r"(position|rang|rank|ranking|classement|gagnante?|vainqueur|winner)\b.*|place"),
        ("remark", r"(moy|moyennes?|average|avg|mean|victoires|wins|(parties )?gagnees|records?)\b.*"),
        ("remark", r"(meilleure?s?|best|pire|worst|manque|reste|missing)\b.*|.* (gagnante?|winner)"),
        ("remark", r"(medianes?|median|bilan|stats?|statistiques?|top|flop|palmares|podium|nb|nbre)\b.*"),
        ("remark", r"(cagnotte|mises?|gains?|marge|ratio|taux|niveau|objectif|highest|lowest)\b.*"),
        ("extra", r"(bonus|prime|extras?|additional|autres?|further) (de |des )?ya\w+.*"
         r"|ya\w+( s)? (bonus|sup\w*|en plus|extras?|addition\w+|multiples?)\b.*"),
        ("subtotal", r".*\b(avec|sans|avant|apres|with|without|before|after|\+) (bonus|prime)\b.*"),
        ("bonus", r"(bonus|prime).*|upper bonus|si .*\b6\d\b.*"),
        ("difference", r"(diff|ecart|delta|δ).*|(plus|maxi?|\+) (- )?(moins|minus|mini?|-)|\+ - -"),
        ("total", r"(grand )?(tota(l|ux|ls)|tot|scores?|resultats?"
         r"|results?|points)( general| finale?| colonnes?"
         r"| partie| total| score| joueur| points)?|(final|column|game) (score|total)"),
        ("subtotal", r"(sous|ss|s|sub) ?(tot|tt).*|(tota(l|ux)"
         r"|tot|somme|sum|cumul|report|st|t\d)\b.*|.* total"),
    )
)  # fmt: skip
_TITLE = re.compile(
    r"\b(yam|yams|yahtzee|yatzy|yatzee|parties?|manche|games?|round|scores?|feuille|sheet|soiree|tournoi"
    r"|revanche|belle|rematch|vacances|section|grille)\b"
)
_GAME = re.compile(
    r"(partie|manche|match|jeu|game|round|#) ?(no? ?)?\d+|\d+ ?(e|ere|eme|st|nd|rd|th) (partie|manche|game)"
)
_OCCASION = re.compile(
    r"\b(chez|noel|paques|anniversaire|mariage|vacances|tournoi|revanche|belle"
    r"|reveillon|ete|hiver|christmas|easter|birthday|dimanche"
    r"|(lun|mar|mercre|jeu|vendre|same)di|(mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_GAME_NUMBER = re.compile(
    r"(id|no?|num|numero) ?(de |d |du )?(partie|manche|jeu|game|match|ordre)"
    r"|(game|partie|match|manche|round) ?(id|no?|nr|num|number|numero)"
)
_STATISTIC = re.compile(
    r"\b(moy|moyennes?|averages?|avg|running|winning|means?|medianes?|stat\w*|records?|bilans?|classements?|rankings?|standings"
    r"|top|meilleure?s?|best|pires?|worst|palmares|podium|cumuls?|objectifs?|pronostics?|leaderboard)\b"
)
_NO_DAY_OF_PLAY = re.compile(
    r"\b(depuis|a partir|jusqu|a jour|maj|imprimee?s?|modifiee?s?|exportee?s?|au \d+"
    r"|prochaine?|next|since|until|as of|updated|printed|exported)\b"
)
_CALLED_OFF = re.compile(
    r"\b(annulee?|interrompue|inachevee|(non|pas) (terminee|finie)|ne compte pas|cancell?ed|unfinished)\b"
)
_SCORE_OF = re.compile(r"(?i:scores?|points|pts|total) (de |d['’])?(?P<name>.+)")
_OF_A_KIND = re.compile(r"(3|4|5|three|four|five)(of|o)?a?(kind|knd|k)")
_KINDS = {"3": "brelan", "4": "carre", "5": "yam", "three": "brelan", "four": "carre", "five": "yam"}
# What a Mac's or DOS's accents become when they are read as Windows', and what UTF-8's do.
_GARBLED = re.compile(
    r"[][‚ƒ„†‡ˆ‰‹›•˜™¢£¤¥¦§¨©¬®¯±µ¶¸¼½¾\ufffd]|[a-z][ŠŽŒŸ]|[ŠŽŒŸ][a-z](?<=\w{3})|Ã[^A-Z]|\w[?‘“”…–—]\w|\w[‘“”]$"
)
_REMINDER = re.compile(r"(?<=\S) (\+ ?)?\d{2,3}( ?(pts?|points?))?( \+ \w+)?$")


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """A label less its punctuation and its reminder of points: `Full-house (30) :` gives `full house`."""
    if (value := number(text)) is not None:
        return str(value)
    typed = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2}[a-z])", " ", text[:200])  # PetiteSuite is two words.
    typed = plain(typed).replace("n°", "n ").replace("\ufe0f", "")
    typed = re.sub(r"(?<=\w) ?[(\[][^(\[]*?[)\]]", " ", typed)
    words = re.findall(r"[^\W_]+|[-+⚀-⚅↕⇅↑↓⬆⬇▲▼]", re.sub(r"(?<=\w)-(?=\w)", " ", typed))
    return _REMINDER.sub("", " ".join(words)).replace("↑ ↓", "↕").replace("↓ ↑", "↕")


def _look_up(table: dict[str, str], word: str) -> str | None:
    return table.get(word.replace(" ", ""))


@lru_cache(maxsize=4096)
def usual_row(text: str) -> str | None:
    """The name of the built-in row that a label means."""
    word = key(text)
    for spelling in (key(re.sub(r"[()]", " ", text)), word):  # `Chance (+)` is not Chance.
        if row := _look_up(_ROWS, _ARTICLE.sub("", spelling)) or _look_up(_FACES, spelling):
            return row
    if alike := _OF_A_KIND.fullmatch(word.replace(" ", "")):
        return _KINDS[alike[1]]
    if face := _FACE.fullmatch(re.sub(r"^[⚀-⚅] | [⚀-⚅]$", "", word)):
        # `Total 1` is a subtotal, where `Total des 1` is a row.
        subtotal = re.fullmatch(r"(total|somme|sum) \d", word)
        return None if subtotal else _FACES.get(re.sub(r"(?<=\d) ?s", "", face[1]))
    head, *explanation = re.split(r" ?[:=] ?| - ", plain(text), maxsplit=1)
    return usual_row(head) if explanation and not sum_kind(text) else None


@lru_cache(maxsize=4096)
def usual_column(text: str) -> str | None:
    word = re.sub(r"^col(onne|umn)? | column$", "", key(text))
    return _look_up(_COLUMNS, word) or _look_up(_COLUMNS, re.sub(r"[↕⇅↑↓⬆⬇▲▼]|^la |^le ", "", word).strip())


@lru_cache(maxsize=4096)
def sum_kind(text: str) -> str | None:
    """What a line of no box holds: `subtotal`, `bonus`, `difference`, `total`, `extra`, `remark`."""
    return next((kind for kind, pattern in _SUMS if pattern.fullmatch(key(text))), None)


@lru_cache(maxsize=4096)
def heading(text: str) -> str | None:
    """What a heading such as `Joueur` or `Date` announces."""
    return "game" if text == "#" or _GAME_NUMBER.fullmatch(key(text)) else _look_up(_HEADINGS, key(text))


def list_heading(text: str) -> str | None:
    """`Joueur 2` and `Score 2` are headings too."""
    numbered = heading(text[:-1]) if text[-1:].isdigit() else None
    return numbered if numbered in ("player", "total") else heading(text)


def announced(text: str) -> tuple[str | None, str]:
    """`Joueur : Zoé` gives `player` and `Zoé`."""
    word, colon, rest = text.partition(":")
    return (heading(word), rest.strip()) if colon else (None, text)


def is_comment(text: str) -> bool:
    """What a program wrote above its data, such as the day of the export."""
    return text.startswith(("#", "```", "sep="))


def is_bare(text: str) -> bool:
    """A number or a date alone makes no title."""
    return is_value(text) or (bool(find_date(text)) and not any(letter.isalpha() for letter in text))


def is_label(text: str) -> bool:
    return bool(usual_row(text) or usual_column(text) or sum_kind(text) or heading(text))


@lru_cache(maxsize=4096)
def names_a_game(text: str) -> bool:
    return bool(find_date(text) or _GAME.fullmatch(key(text)) or _GAME.fullmatch(plain(text)))


def is_title(text: str) -> bool:
    return names_a_game(text) or bool(_TITLE.search(key(text)))


@lru_cache(maxsize=4096)
def could_be_name(text: str) -> bool:
    if not 0 < len(text) <= MAX_NAME or heading(text) or names_a_game(text) or is_comment(text):
        return False
    return text.isalpha() or not is_value(text)


def looks_like_name(text: str) -> bool:
    """`Anne Marie` and `Noël` do, where `Chez mamie`, `Nos scores` and `M1` do not."""
    if not could_be_name(text) or is_title(text) or sum_kind(text) or re.search(r"[\d:=]", text):
        return False
    others = text.split()[1:]
    occasion = _OCCASION.search(key(text).replace("noel", ""))
    return len(others) < 2 and not any(word[0].islower() for word in others) and not occasion


def is_occasion(text: str) -> bool:
    """`Noël 2019`, `Revanche` or `Chez mamie`."""
    return bool(_OCCASION.search(key(text)))


def is_no_day_of_play(text: str) -> bool:
    """The date in `Depuis le 03/02/2019` or `Mis à jour le 03/02/2024`."""
    return bool(_NO_DAY_OF_PLAY.search(plain(text)))


@lru_cache(maxsize=4096)
def is_called_off(text: str) -> bool:
    return bool(_CALLED_OFF.search(plain(text)))


def is_ditto(text: str) -> bool:
    return plain(text) in ("idem", "id.", "ditto", '"', "''", "»", "meme jour", "same day")


def is_common_noun(text: str) -> bool:
    return bool(_look_up(_COMMON_NOUNS, key(text)))


@lru_cache(maxsize=4096)
def name_over_scores(text: str) -> str:
    """`Score de Zoé` gives `Zoé`."""
    match = _SCORE_OF.fullmatch(text)
    name = match["name"] if match and not (heading(text) or is_statistic(text)) else ""
    return name if name.istitle() and looks_like_name(name) and not is_common_noun(name) else text


def is_statistic(text: str) -> bool:
    return bool(_STATISTIC.search(plain(text)))


@lru_cache(maxsize=4096)
def is_garbled(name: str) -> bool:
    return bool(_GARBLED.search(name))


@lru_cache(maxsize=4096)
def is_absence(text: str) -> bool:
    return (is_value(text) and not number(text)) or bool(_look_up(_ABSENCES, key(text)))


def has_scores(texts: Iterable[str]) -> bool:
    values = list(map(is_value, texts))
    return any(values) and 2 * sum(values) >= len(values)


class Vocabulary:
    """The usual words, and those of some rule sets' own rows and columns."""

    def __init__(self, rule_sets: Sequence[RuleSet]) -> None:
        self._rows = {word for rules in rule_sets for row in rules.rows for word in _own_words(row)}
        self._columns = {word for rules in rule_sets for one in rules.columns for word in _own_words(one)}

    def row(self, text: str) -> str | None:
        """The same word for every spelling of a row, or None."""
        return usual_row(text) or (key(text) if key(text) in self._rows else None)

    def column(self, text: str) -> str | None:
        return usual_column(text) or (key(text) if key(text) in self._columns else None)


@lru_cache(maxsize=4096)
def row_in(rules: RuleSet, text: str) -> Row | None:
    meaning = usual_row(text)
    own = (row for row in rules.rows if key(text) in _own_words(row))
    usual = (row for row in rules.rows if meaning and meaning in _meanings(row))
    # Where the only straight takes five dice, many families call it the large one.
    large = (
        row for row in rules.rows if (meaning, row.pattern, row.count) == ("grande_suite", "straight", 5)
    )
    return next(own, None) or next(usual, None) or next(large, None)


@lru_cache(maxsize=4096)
def column_in(rules: RuleSet, text: str) -> Column | None:
    meaning = usual_column(text)
    own = (column for column in rules.columns if key(text) in _own_words(column))
    usual = (c for c in rules.columns if meaning and meaning in map(usual_column, _own_words(c)))
    return next(own, None) or next(usual, None)


def _own_words(part: Row | Column) -> set[str]:
    return {key(part.name), key(part.label or part.name)} - {""}


def _meanings(row: Row) -> set[str | None]:
    if row.face or row.difference:
        return {str(row.face) if row.face else "plus" if row.sign > 0 else "moins"}
    return {usual_row(word) for word in (*_own_words(row), *["rigole"] * (row.pattern == "rigole"))}
