"""Other families' rules, played from a rule file's keys with none of the library's machinery."""


def points(row, dice, joker=False):
    text, total = "".join(map(str, sorted(dice))), sum(dice)
    if text in row.get("scores", {}):
        return row["scores"][text]
    if row["pattern"] == "face":
        return row["face"] * dice.count(row["face"])
    count, shape = row.get("count", 5), sorted(dice.count(face) for face in set(dice))
    pairs = [face for face in set(dice) if dice.count(face) >= 2]
    runs = [range(low, low + count) for low in range(1, 8 - count)]
    fitting = {
        "any": [total],
        "alike": [face * count for face in dice if dice.count(face) >= count],
        "two_pairs": [2 * sum(pairs)] * (len(pairs) == 2),
        "full": [total] * (shape == [2, 3] or (shape == [5] and (joker or row.get("five_alike", False)))),
        "straight": [dice[0] * count] if joker else [sum(run) for run in runs if set(run) <= set(dice)],
        "rigole": [total] * (text in ("11116", "22225", "33334", "34444", "25555", "16666")),
    }[row["pattern"]]
    if not fitting or total > row.get("at_most", 30):
        return 0
    return row.get("points", 0) + {"sum": total, "matched": max(fitting)}.get(row.get("add"), 0)


def next_rows(file, column, written):
    rows = file["rows"]
    taken = [at for at, row in enumerate(rows) if f"{column['name']}.{row['name']}" in written]
    free = [at for at in range(len(rows)) if at not in taken]
    sides = [at for at, row in enumerate(rows) if "difference" in row]
    central = [at for at in free if abs(2 * at + 1 - len(rows)) <= 1]
    touching = [at for at in free if at - 1 in taken or at + 1 in taken]
    middle = touching if taken else sides or central
    return [
        rows[at] for at in {"any": free, "down": free[:1], "up": free[-1:], "middle": middle}[column["order"]]
    ]


def legal(file, written, dice, throws, sec, announced):
    open_ = {
        f"{column['name']}.{row['name']}": (column, row)
        for column in file["columns"]
        for row in next_rows(file, column, written)
    }
    joker = False
    if file.get("joker") and len(set(dice)) == 1 and "c0.yam" in written:
        own = {box: both for box, both in open_.items() if both[1].get("face") == dice[0]}
        lower = {box: both for box, both in open_.items() if "face" not in both[1]}
        joker = not own
        if file["joker"] == "forced":
            open_ = own or lower or open_

    def allowed(box, column):
        if announced:
            return box == announced
        if column["announce"]:
            return throws == 1
        return sec or not column["sec"] or box in file["free_boxes"]

    return {box: points(row, dice, joker) for box, (column, row) in open_.items() if allowed(box, column)}


def is_extra(file, written, dice):
    return bool(file.get("extra_yam")) and len(set(dice)) == 1 and written.get("c0.yam", 0) > 0


def total(file, written, extras):
    result = 0
    for column in file["columns"]:
        got = {row["name"]: written.get(f"{column['name']}.{row['name']}") for row in file["rows"]}
        upper = sum(got[row["name"]] or 0 for row in file["rows"] if "face" in row)
        score = sum(got[row["name"]] or 0 for row in file["rows"] if "difference" not in row)
        if (bonus := file.get("bonus")) and upper >= bonus["threshold"]:
            score += max(step["points"] for step in (bonus, *bonus["steps"]) if upper >= step["threshold"])
            score += bonus["per_point"] * (upper - bonus["threshold"])
        rule = file.get("difference", {})
        plus, minus, factor = got.get("plus"), got.get("minus"), got[rule["times"]] if "times" in rule else 1
        if None not in (plus, minus, factor):
            score += max(plus - minus, rule.get("floor", -99)) * factor
        result += column["weight"] * (score + extras * file.get("extra_yam", 0))
    return result
