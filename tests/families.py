"""Random rule sets that mix every key of a rule file."""

from yam.rules import MalformedError, Solitaire, roll, rules_from_dict

FACES = [{"name": str(face), "pattern": "face", "face": face} for face in range(1, 7)]
YAM = {"name": "yam", "pattern": "alike", "count": 5, "points": 50}
SIDES = [{"name": side, "pattern": "any", "add": "sum", "difference": side} for side in ("plus", "minus")]
FIGURES = [
    {"name": "chance", "pattern": "any", "add": "sum"},
    {"name": "small", "pattern": "any", "points": 20, "at_most": 12},
    {"name": "low_pair", "pattern": "alike", "count": 2, "add": "matched", "at_most": 17},
    {"name": "brelan", "pattern": "alike", "count": 3, "points": 10, "add": "sum"},
    {"name": "carre", "pattern": "alike", "count": 4, "points": 40, "scores": {"66666": 0, "11112": 60}},
    {"name": "deux_paires", "pattern": "two_pairs", "add": "matched"},
    {"name": "rigole", "pattern": "rigole", "points": 50},
    {"name": "full", "pattern": "full", "points": 25},
    {"name": "low_full", "pattern": "full", "five_alike": True, "add": "sum", "at_most": 20},
    {"name": "run", "pattern": "straight", "count": 3, "add": "matched"},
    {"name": "petite_suite", "pattern": "straight", "count": 4, "points": 30, "add": "sum"},
    {"name": "grande_suite", "pattern": "straight", "count": 5, "points": 40, "scores": {"23456": 45}},
    {"name": "suite", "pattern": "straight", "count": 5, "scores": {"12345": 35, "23456": 45}},
]


def family_file(source, most_columns=4, most_faces=3, most_figures=3):
    """The keys of a legal rule file. About one in three has one column, with a joker or extra Yams."""
    while True:
        data = _draft(source, most_columns, most_faces, most_figures)
        try:
            rules_from_dict(data)
        except MalformedError as refusal:
            if refusal.code != "key_needs":  # A joker, with a straight that has only listed scores.
                raise
        else:
            return data


def family_rules(source, most_columns=4, most_faces=3, most_figures=3):
    return rules_from_dict(family_file(source, most_columns, most_faces, most_figures))


def lucky_positions(source, rules):
    """Each position of a careless game in which half the throws are five alike."""

    def faces():
        return roll(source) if source.random() < 0.5 else (source.randint(1, 6),) * 5

    position = Solitaire.start(rules)
    while not position.finished:
        if position.announceable and source.random() < 0.4:
            position = position.announce(source.choice(position.announceable))
        elif position.can_throw and (not position.throws or source.random() < 0.4):
            position = position.throw(faces(), [0] * (position.can_hold and source.random() < 0.4))
        else:
            position = position.write(
                max(position.legal, key=lambda box: position.legal[box] * source.random())
            )
            continue
        yield position


def _draft(source, most_columns, most_faces, most_figures):
    def maybe(chance=0.5):
        return source.random() < chance

    further_yams = maybe(0.35)
    faces = source.sample(FACES, source.randint(0, most_faces))
    others = faces + source.sample(FIGURES, source.randint(0 if faces else 1, most_figures))
    others += [YAM] * (further_yams or maybe(0.2))
    rows = others + SIDES * maybe()
    source.shuffle(rows)
    columns = [_column(source, at) for at in range(1 if further_yams else source.randint(1, most_columns))]
    data = {
        "name": "family",
        "columns": columns,
        "rows": rows,
        "sec": source.choice(["first_throw", "all_five"]),
    }
    if further_yams:
        joker = source.choice(["forced", "free", False])
        data |= {"joker": joker, "extra_yam": source.choice([0, 100, 100]) if joker else 100}
        columns[0] |= {"order": "any", "sec": False, "announce": False} if joker else {}
    sec_boxes = [f"{column['name']}.{row['name']}" for column in columns if column["sec"] for row in rows]
    data["free_boxes"] = [box for box in sec_boxes if maybe(0.2)]
    if len(rows) > len(others):
        times = {"times": source.choice(others)["name"]} if maybe() else {}
        data["difference"] = times | ({"floor": source.choice([0, 0, -3, 2])} if maybe() else {})
    if faces:
        threshold = sum(source.randint(1, 3) * row["face"] for row in faces)
        higher = sorted(source.sample(range(1, 2 * len(faces) + 1), source.choice([0, 0, 1, 2])))
        steps = [{"threshold": threshold + more, "points": 30 + 5 * more} for more in higher]
        per_point = source.choice([0, 0, 1, 2])
        data["bonus"] = {"points": 30, "threshold": threshold, "steps": steps, "per_point": per_point}
    return data


def _column(source, at):
    limit = source.choice(["none", "sec", "announce"])
    return {
        "name": f"c{at}",
        "order": source.choice(["any", "any", "up", "down", "middle", "middle"]),
        "sec": limit == "sec",
        "announce": limit == "announce",
        "weight": source.choice([1, 1, 2, 3]),
    }
