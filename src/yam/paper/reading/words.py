"""The words that families put on their sheets, in French and in English."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from yam.paper.reading.values import find_date, is_value, number, plain
from yam.rules import Column, Row, RuleSet
from yam.table.state import MAX_NAME


def _spellings(meanings: Mapping[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in [meaning, *words.split("|")]}


_FACES = _spellings({
    "1": "as|un|uns|ace|aces|one|ones|⚀",
    "2": "deux|two|twos|deuces|⚁",
    "3": "trois|three|threes|⚂",
    "4": "quatre|quatres|four|fours|⚃",
    "5": "cinq|cinqs|five|fives|⚄",
    "6": "six|sixes|⚅",
})  # fmt: skip
_FACE = re.compile(
    r"(?:(?:total|somme|sum|nombre) )?(?:(?:les?|des?|du|d|l|of|the|faces?) ){0,2}x?(\w+|\d s)"
)
_ARTICLE = re.compile(r"^(les?|la|l|the) ")
_ROWS = _spellings({
    "moins": "-|min|mini|minimum|minus|moin|petit|petite chance|chance -|chance min|chance mini|- moins"
    "|moins -"
    "|inferieur|inf|low|total min|total mini|somme min|somme mini|le moins|petit total|less",
    "plus": "+|max|maxi|maximum|grand|grande chance|chance +|chance max|chance maxi|+ plus|plus +"
    "|superieur|sup|high|total max|total maxi|somme max|somme maxi|le plus|more",
    "paire": "pair|1 paire|une paire|1 pair|one pair|simple paire",
    "deux_paires": "deux paires|deux paire|2 paires|2 paire|double paire|double paires|doubles paires"
    "|two pairs"
    "|two pair|2 pairs|2 pair|double pair",
    "brelan": "brelans|3 of a kind|three of a kind|3 kind|3 identiques|3 des identiques"
    "|trois identiques|trips"
    "|3 pareils|three alike",
    "carre": "carres|carree|4 of a kind|four of a kind|4 kind|4 identiques|4 des identiques|quatre identiques"
    "|poker|quads|4 pareils|four alike|square",
    "full": "ful|fulls|full house|fullhouse|main pleine|foul",
    "suite": "suites|straight|quinte|sequence|run",
    "petite_suite": "petite suite|p suite|pte suite|pt suite|ptite suite|petit suite|suite petite"
    "|petite quinte"
    "|small straight|sm straight|sml straight|s straight|little straight|low straight|short straight",
    "grande_suite": "grande suite|g suite|gde suite|gd suite|gr suite|grde suite|grand suite|suite grande"
    "|grande quinte|large straight|lg straight|lrg straight|l straight|big straight|high straight"
    "|long straight",
    "yam": "yams|yam s|yamb|yahtzee|yatzee|yatzy|yahtzy|yathzee|yahtze|yatze|yazee|yatzi|yacht|5 of a kind"
    "|five of a kind|5 identiques|5 des identiques|cinq identiques|five alike",
    "chance": "chances|luck|choice",
})  # fmt: skip
_COLUMNS = _spellings({
    "libre": "libres|lib|l|free|desordre|au choix|any order|↕|⇅|↑↓|↓↑",
    "montee": "monte|montees|montante|montant|monter|mont|m|up|upward|upwards|ascending|ascendante|ascendant"
    "|croissant|↑|⬆|▲",
    "descente": "decente|descentes|descendante|descendant|descendre|descend|desc|d|down|downward|downwards"
    "|descending|decroissant|↓|⬇|▼",
    "sec": "secs|seche|s|a sec|coup sec|dry|1 coup|un coup|1 lancer|1er lancer|1er jet|first throw|first roll"
    "|one throw|one roll|one shot|direct",
})  # fmt: skip
_HEADINGS = _spellings({
    "player": "joueur|joueuse|joueurs|joueuses|joueur se|nom|noms|prenom|prenoms|nom du joueur|pseudo|qui"
    "|players|name|names|player name|who",
    "game": "partie|manche|partie n|n partie|no partie|n de partie|no de partie|numero|n|no|round"
    "|game no",
    "date": "dates|jour|day|date de la partie|joue le|played on",
    "title": "titre|lieu|occasion|place",
    "rules": "regles|regle|variante|rule set|variant",
    "definition": "definition des regles|rules definition",
    "total": "totaux|totals|score|scores|points|pts|resultat|resultats|result|total general|score final"
    "|final score|grand total|score total|total score|total points",
    "column": "colonne|colonnes|columns",
    "aside": "notes|note|remarques|remarque|remarks|commentaire|commentaires|comment|comments|valeur|valeurs"
    "|value|values|bareme|moyenne|average|mean|details|description|combinaison|combinaisons|figure|figures"
    "|case|cases|ligne|lignes|row|rows|box|categorie|category|contrat|contrats|annee|year|heure|time|duree",
})  # fmt: skip
_SUMS = tuple(
    (kind, re.compile(pattern))
    for kind, pattern in (
        ("remark", r"(position|rang|rank|ranking|classement|gagnante?|vainqueur|winner)\b.*|place"),
        ("remark", r"(moyennes?|average|victoires?|wins|parties gagnees|records?|meilleur|best)\b.*"),
        ("remark", r"(manque|reste|missing)\b.*"),
        ("subtotal", r".*\b(avec|sans|avant|apres|with|without|before|after|\+) (bonus|prime)\b.*"),
        ("bonus", r"(bonus|prime)(?! ya).*|upper bonus|si .*\b6\d\b.*"),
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
    r"(partie|manche|jeu|game|round) ?(no? ?)?\d+|\d+ ?(e|ere|eme|st|nd|rd|th) (partie|manche|game)"
)
_REMINDER = re.compile(r"(?<=\S) (\+ ?)?\d{2,3}( ?(pts?|points?))?( \+ \w+)?$")


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """A label less its punctuation and its reminder of points: `Full-house (30) :` gives `full house`."""
    if (value := number(text)) is not None:
        return str(value)
    typed = plain(text).replace("n°", "n ").replace("\ufe0f", "")
    typed = re.sub(r"(?<=\w) ?[(\[][^(\[]*?[)\]]", " ", typed)
    words = re.findall(r"[^\W_]+|[-+⚀-⚅↕⇅↑↓⬆⬇▲▼]", re.sub(r"(?<=\w)-(?=\w)", " ", typed))
    return _REMINDER.sub("", " ".join(words)).replace("↑ ↓", "↕").replace("↓ ↑", "↕")


@lru_cache(maxsize=4096)
def usual_row(text: str) -> str | None:
    """The name of the built-in row that a label means."""
    for word in (key(re.sub(r"[()]", " ", text)), key(text)):  # `Chance (+)` is not Chance
        if word in _ROWS or word in _FACES:
            return _ROWS.get(word) or _FACES[word]
    if row := _ROWS.get(_ARTICLE.sub("", word)):
        return row
    if face := _FACE.fullmatch(re.sub(r"^[⚀-⚅] | [⚀-⚅]$", "", word)):
        # `Total 1` is a subtotal, where `Total des 1` is a row.
        return (
            None
            if re.fullmatch(r"(total|somme|sum) \d", word)
            else _FACES.get(re.sub(r"(?<=\d) ?s", "", face[1]))
        )
    head, *explanation = re.split(r" ?[:=] ?| - ", plain(text), maxsplit=1)
    return usual_row(head) if explanation and not sum_kind(text) else None


@lru_cache(maxsize=4096)
def usual_column(text: str) -> str | None:
    word = re.sub(r"^col(onne|umn)? | column$", "", key(text))
    return _COLUMNS.get(word) or _COLUMNS.get(re.sub(r"[↕⇅↑↓⬆⬇▲▼]|^la |^le ", "", word).strip())


@lru_cache(maxsize=4096)
def sum_kind(text: str) -> str | None:
    """What a line that is not a box holds: `subtotal`, `bonus`, `difference`, `total` or `remark`."""
    return next((kind for kind, pattern in _SUMS if pattern.fullmatch(key(text))), None)


def heading(text: str) -> str | None:
    """What a heading such as `Joueur` or `Date` announces."""
    return "game" if text == "#" else _HEADINGS.get(key(text))


def announced(text: str) -> tuple[str | None, str]:
    """`Joueur : Zoé` gives `player` and `Zoé`."""
    word, colon, rest = text.partition(":")
    return (heading(word), rest.strip()) if colon else (None, text)


def is_bare(text: str) -> bool:
    """A number or a date alone makes no title."""
    return is_value(text) or (bool(find_date(text)) and not any(letter.isalpha() for letter in text))


def is_label(text: str) -> bool:
    return bool(usual_row(text) or usual_column(text) or sum_kind(text) or heading(text))


def names_a_game(text: str) -> bool:
    return bool(find_date(text) or _GAME.fullmatch(key(text)) or _GAME.fullmatch(plain(text)))


def is_title(text: str) -> bool:
    return names_a_game(text) or bool(_TITLE.search(key(text)))


def could_be_name(text: str) -> bool:
    if len(text) > MAX_NAME or heading(text) or names_a_game(text) or text.startswith(("#", "```")):
        return False
    return text.isalpha() or not is_value(text)


class Vocabulary:
    """The usual words, and those of some rule sets' own rows and columns."""

    def __init__(self, rule_sets: Iterable[RuleSet]) -> None:
        self._rows: set[str] = set()
        self._columns: set[str] = set()
        for rules in rule_sets:
            self._rows |= {word for row in rules.rows for word in _own_words(row)}
            self._columns |= {word for column in rules.columns for word in _own_words(column)}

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
    return {usual_row(word) for word in _own_words(row)}
