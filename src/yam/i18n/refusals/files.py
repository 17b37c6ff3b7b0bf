"""Refusals of rule files, records and other input."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "file_not_found": N_("There is no file {path}."),
    "file_unreadable": N_("{path} cannot be read: {reason}."),
    "file_too_large": N_("The file is too large: the limit is {limit_kb} KB."),
    "system_error": N_("The system refused ({path}): {reason}."),
    "not_text": N_("This is not a text file. Save it as UTF-8 text."),
    "bad_json": N_("This is not valid JSON (line {line}, column {column})."),
    "bad_toml": N_("Line {line} is not valid TOML; check its straight quotes, commas and brackets: {text}"),
    "too_complex": N_("The data is nested too deeply, or holds a number that is too long."),
    "newer_format": N_("This is in format {format}, from a newer version of Yam. Update Yam to open it."),
    "not_a_table": N_("{key}: keys and values are expected here."),
    "unknown_key": N_("{key}: unknown key. The keys allowed here are: {choices}."),
    "missing_key": N_("{key}: this value is missing."),
    "bad_number": N_("{key}: “{value}” is not a whole number from {low} to {high}."),
    "bad_choice": N_("{key}: “{value}” is not one of: {choices}."),
    "bad_text": N_("{key}: a text of 1 to {longest} characters is expected."),
    "bad_list": N_("{key}: a list of {low} to {high} items is expected."),
    "bad_identifier": N_(
        "{key}: “{value}” must be 1 to 20 small letters, digits or _, without accents. Any other wording "
        "goes in “label”."
    ),
    "duplicate_value": N_("{key}: “{value}” is already used."),
    "lone_difference": N_("{key}: a difference needs one “plus” row and one “minus” row."),
    "not_a_sec_box": N_("{key}: “{value}” is not a box of a Sec column."),
    "row_scores_nothing": N_("{key}: this row would always score 0. Give it “points” or “add”."),
    "bonus_out_of_reach": N_(
        "{key}: nobody could win this bonus, since the rows of faces give {most} at most."
    ),
    "row_out_of_reach": N_("{key}: no dice that fit this row add up to so little."),
    "bad_throw_key": N_("{key}: a throw is five digits from 1 to 6, such as 12345."),
    "step_not_higher": N_("{key}: each step of the bonus must be higher than the one before ({before})."),
    "keys_conflict": N_("{key} and {other} cannot be used together."),
    "key_needs": N_("{key} cannot be used without {other}."),
    "needs_one_column": N_("{key}: this rule is for a sheet of one column."),
    "needs_yam_row": N_("{key}: this rule needs exactly one Yam row, where five alike alone score."),
    "unknown_rules": N_("There are no rules named “{name}”. The built-in ones are: {choices}."),
    "not_a_record": N_("This is not the record of a game of Yam."),
    "events_out_of_order": N_("Event {seq} is not in its place."),
    "bad_event": N_("Event {seq} is not legal. {cause}"),
    "seats_disagree": N_("The record's seats, names or totals are not those that its events give."),
    "secret_not_revealed": N_(
        "The dice cannot be checked: the record lacks the end of the game, or its secret."
    ),
    "wrong_secret": N_("The secret is not the one that the game was committed to."),
    "wrong_dice": N_("Event {seq} shows the dice {dice}, but the secret gives {right}."),
    "file_exists": N_("{path} already exists. Choose another name."),
}
