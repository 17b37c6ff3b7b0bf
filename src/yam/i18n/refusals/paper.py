"""Refusals and warnings about typed sheets, and refusals of the sheet to print."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "other_format": N_(
        "Yam reads CSV, TSV, XLSX, XLS and ODS files. Save this one as one of those, with no password."
    ),
    "damaged_workbook": N_("This workbook is damaged. Open it in a spreadsheet and save it again as XLSX."),
    "workbook_too_wide": N_(
        "The workbook spreads over more than {limit} cells, empty ones included. Delete what lies far from "
        "the scores."
    ),
    "workbook_too_heavy": N_(
        "This workbook is damaged, or too heavy to open. Copy the scores into a new one, or save them as CSV."
    ),
    "unknown_encoding": N_("There is no encoding named “{name}”. Try utf-8, cp1252, mac_roman or cp850."),
    "open_quote": N_("{tab}, line {line}: a quotation mark is opened and never closed."),
    "line_too_long": N_("A line of the file is longer than {limit} characters."),
    "cell_too_long": N_("A cell is longer than {limit} characters. Is a quotation mark left open?"),
    "too_many_cells": N_("The file has more than {limit} cells. Split it into smaller ones."),
    "too_many_lines": N_("The file has more than {limit} lines. Split it into smaller ones."),
    "too_many_players": N_("The file has more than {limit} score sheets. Split it into smaller ones."),
    "too_many_tabs": N_("The workbook has too many tabs: the limit is about {limit}."),
    "too_many_unpacked_bytes": N_("Once unpacked, the workbook is larger than {limit} bytes."),
    "too_many_rule_sets": N_("{tab}, cell {cell}: a file may define {limit} rule sets at most."),
    "too_many_sums": N_("{tab}, cell {cell}: a grid may have {limit} lines at most, sums included."),
    "no_games": N_(
        "No game was found in {file}. A sheet needs its rows' labels (1 to 6, Full, Yam…) with points "
        "beside them; a list of totals needs headings such as Date, Player and Total."
    ),
    "not_one_sheet": N_("One player's sheet is needed, and {count} match. The file has: {names}."),
    "bad_cell": N_("{tab}, cell {cell} (“{value}”): {cause}"),
    "label_twice": N_("{tab}, cell {cell}: “{value}” comes twice."),
    "row_not_in_rules": N_("{tab}, cell {cell}: the rules “{rules}” have no row “{value}”."),
    "column_not_in_rules": N_("{tab}, cell {cell}: the rules “{rules}” have no column “{value}”."),
    "rows_missing": N_("{tab}, cell {cell}: this grid lacks rows of the rules “{rules}”: {missing}."),
    "columns_missing": N_("{tab}, cell {cell}: this grid lacks columns of the rules “{rules}”: {missing}."),
    "not_a_score": N_(
        "{tab}, cell {cell}: “{value}” is not a score for {box}. Type a whole number, or X for a struck box."
    ),
    "unsaved_formula": N_(
        "{tab}, cell {cell}: the formula “{value}” has no saved result. Open the file in a spreadsheet and "
        "save it again."
    ),
    "impossible_score": N_(
        "{tab}, cell {cell}: no dice can score “{value}” in {box} under the rules “{rules}”."
    ),
    "impossible_total": N_("{tab}, cell {cell}: “{value}” is not a total from {low} to {high}."),
    "blank_box": N_(
        "{tab}, cell {cell}: {box} is blank, so the game is not finished. Fill it in, or remove this game."
    ),
    "rules_not_defined": N_("{tab}, cell {cell}: there are no rules named “{value}”."),
    "unfinished_sheet": N_(
        "{tab}, cell {cell}: this sheet is not finished (blank boxes: {count}). Its total is the total so "
        "far."
    ),
    "total_kept_alone": N_(
        "{tab}, cell {cell}: this sheet is not finished (blank boxes: {count}). Only its total, {value}, "
        "was kept."
    ),
    "line_left_out": N_("{tab}, cell {cell}: the line of “{value}” is not part of a game, and was left out."),
    "column_left_out": N_("{tab}, cell {cell}: the column of “{value}” is not a player's, and was left out."),
    "player_left_out": N_("{tab}, cell {cell}: “{value}” has no points, and was left out."),
    "columns_assumed": N_(
        "{tab}, cell {cell}: the columns have no headings, so they were taken in the rules' order, from "
        "left to right."
    ),
    "same_game": N_(
        "{tab}, cell {cell}: “{value}” was put in the same game as the grid before. To start another game, "
        "put a title or a date above her grid."
    ),
    "more_warnings": N_("More warnings are not shown: {count}."),
    "table_left_out": N_("{tab}, cell {cell}: the table that starts here was left out."),
    "copy_left_out": N_(
        "{tab}, cell {cell}: this game is a copy ({other_tab}, {other_cell}), and was left out."
    ),
    "future_date": N_("{tab}, cell {cell}: the date {date} is in the future. Is it right?"),
    "total_with_remark": N_("{tab}, cell {cell}: is “{value}” a total of {total}?"),
    "totals_in_boxes": N_(
        "{tab}, cell {cell}: this grid seems to hold only totals, typed into a few "
        "boxes. Keep them as totals?"
    ),
    "total_in_doubt": N_("{tab}, cell {cell}: several columns could hold the totals. Is it “{value}”?"),
    "heading_in_doubt": N_(
        "{tab}, cell {cell}: does the line of “{value}” give new names for the games below?"
    ),
    "cross_in_doubt": N_("{tab}, cell {cell}: does “{value}” mark extra Yams, or strike the line?"),
    "not_extra_yams": N_(
        "{tab}, cell {cell}: “{value}” is not a number of extra Yams. Type their points, or a tick for each."
    ),
    "names_in_doubt": N_(
        "{tab}, cell {cell}: are the players along the top (“{value}”) or down the side (“{other}”)?"
    ),
    "unknown_choice": N_("“{choice}” fits nothing at “{place}”. --explain lists the places and their roles."),
    "no_total": N_("{tab}, cell {cell}: this player has no total to take."),
    "other_rules_fit": N_("{cause} Other rules fit this file: try --rules {name}."),
    "no_rules_fit": N_("{cause} If you play by house rules, give their file with --rules."),
    "faults_found": N_("Faults in the file: {faults}."),
    "undo_stands_alone": N_("--undo goes with no file, --list or --dry-run."),
    "import_not_found": N_("There is no such import. It may have been undone already."),
    "import_corrected": N_("A later import replaced some of these games. Undo that one first."),
    "not_with_record": N_("{option} does not go with --record: the game decides that."),
    "too_many_texts": N_("The file has more than {limit} different values. Split it into smaller ones."),
    "tabs_joined": N_(
        "Each tab holds the sheet of the player whose name it bears, so they were read as one game."
    ),
    "sections_differ": N_(
        "{tab}, cell {cell}: where each column is a grid of its own, like “{value}”, a game needs one for "
        "every column, with the same players in the same order."
    ),
    "unknown_label": N_("{tab}, cell {cell}: which row is “{value}”?"),
    "sum_disagrees": N_(
        "{tab}, cell {cell}: the sheet says {value}, but the boxes give {computed}. Which counts?"
    ),
    "sum_not_counted": N_(
        "{tab}, cell {cell}: the sheet says {value}, but the boxes give {computed}, which is what counts."
    ),
    "blanks_struck": N_("{tab}, cell {cell}: some boxes are blank ({cells}). Were they struck?"),
    "name_again": N_("{tab}, cell {cell}: “{value}” comes again. Does another game start here?"),
    "same_day": N_("{tab}, cell {cell}: is “{value}” in the same game as the players above?"),
    "columns_in_doubt": N_(
        "{tab}, cell {cell}: the columns have no headings. Are they the columns of one sheet?"
    ),
    "rules_not_known": N_("{tab}, cell {cell}: there are no rules named “{value}”. Which were played?"),
    "day_first": N_("{tab}, cell {cell}: is “{value}” {date} (day first) or {other} (month first)?"),
    "year_first": N_("{tab}, cell {cell}: does “{value}” start with the year, as {date} does?"),
    "odd_total": N_("{tab}, cell {cell}: is {value} right? Most totals are near {usual}."),
    "bad_date": N_("{tab}, cell {cell}: “{value}” is not a whole date. When was this game?"),
    "date_in_doubt": N_("{tab}, cell {cell}: going by “{value}”, this game is of {date}. Is that right?"),
    "two_dates": N_(
        "{tab}, cell {cell}: this game bears two dates, {date} and {other_date}. Which is right?"
    ),
    "date_between_grids": N_("{tab}, cell {cell}: which grid does “{value}” go with?"),
    "tabs_are_players": N_(
        "The sheets bear no names, and the tabs do ({names}). Is each tab one player's, for the same games?"
    ),
    "date_from_above": N_(
        "{tab}, cell {cell}: this line has no date. Is it a game of {date}, like the one above?"
    ),
    "near_copy": N_(
        "{tab}, cell {cell}: this game ({scores}) is much like that of {other_tab}, {other_cell} "
        "({other_scores}). Is it the same one?"
    ),
    "same_on_another_day": N_(
        "{tab}, cell {cell}: this game of {date} ({scores}) is also in {other_tab}, {other_cell}, on "
        "{other_date}. Is it the same one?"
    ),
    "near_twin": N_(
        "{tab}, cell {cell}: the file has {after}, and the club a game much like it: {before}. Is this a "
        "correction?"
    ),
    "player_in_doubt": N_("{tab}, cell {cell}: is “{value}” a player?"),
    "absent_in_doubt": N_(
        "{tab}, cell {cell}: “{value}” has words in place of points. Did this person play?"
    ),
    "did_she_play": N_("{tab}, cell {cell}: {name} has “{value}” in place of a total. Did this person play?"),
    "number_in_doubt": N_("{tab}, cell {cell}: does the column “{value}” tell the games apart?"),
    "game_in_doubt": N_("{tab}, cell {cell}: is the line of “{value}” a game?"),
    "further_table": N_(
        "{tab}, cell {cell}: this table has totals alone, such as {scores}. Are they games, and not a recap"
        " or statistics?"
    ),
    "hidden_tab": N_("{tab}, cell {cell}: this tab is hidden. Do its games count?"),
    "name_with_signs": N_(
        "{tab}, cell {cell}: the name “{value}” has odd signs in it. Did its accents come out wrong?"
    ),
    "not_a_bot": N_("{tab}, cell {cell}: “{value}” is not a bot's level ({levels})."),
    "rules_needed": N_("{tab}: totals alone (about {usual}) do not tell the rules. Which were played?"),
    "rules_in_doubt": N_(
        "{tab}: the rules “{rules}” and “{other}” both fit, and give different totals. Which were played?"
    ),
    "year_alone": N_("{tab}: a game that has only a year is dated 1 January."),
    "encoding_unknown": N_(
        "{file} is not text as Windows or Unicode writes it. Save it as “CSV UTF-8”, or give its encoding, "
        "as with --encoding mac_roman."
    ),
    "foreign_json": N_(
        "{file} is JSON, but not one of Yam's records or backups. Export the scores from that app as CSV or"
        " XLSX."
    ),
    "answers_recalled": N_("The answers given for an earlier version of this file were used again."),
    "assumed": N_("{cause} Assumed: {answer}."),
    "import_needs_decisions": N_(
        "Nothing was added (faults: {faults}; questions: {questions}). Answer with the flags in brackets; "
        "to answer for one cell alone, put it before the =, as in Sheet1!B7. --correct Sheet1!B7=15 "
        "corrects a cell, --skip-faulty adds the good games, and --accept gives each question its first "
        "answer."
    ),
    "answer_left_out": N_("Leave out"),
    "answer_games": N_("They are games"),
    "answer_totals": N_("Take the typed totals"),
    "answer_boxes": N_("Count the boxes"),
    "answer_keep": N_("Keep both"),
    "answer_add": N_("Keep both"),
    "answer_replace": N_("This one replaces the other"),
    "answer_keep_ours": N_("Keep the club's"),
    "answer_number": N_("Yes"),
    "answer_keep_total": N_("It is right"),
    "answer_player": N_("It is a player"),
    "answer_game": N_("Yes"),
    "answer_new_game": N_("Yes"),
    "answer_total": N_("It holds the totals"),
    "answer_heading": N_("They are new names"),
    "answer_absent": N_("Did not play"),
    "answer_struck": N_("They were struck"),
    "answer_no_extra": N_("No extra Yam"),
    "answer_ticked": N_("A cross is an extra Yam"),
    "answer_extra": N_("Extra Yams"),
    "answer_sum": N_("None: it does not count"),
    "answer_box": N_("The row {name}"),
    "answer_rules": N_("The rules {name}"),
    "answer_together": N_("Yes"),
    "answer_apart": N_("No"),
    "answer_keep_name": N_("The name is right"),
    "answer_encoding": N_("Read it as {name}"),
    "answer_keep_date": N_("Keep the date"),
    "answer_first_date": N_("The first date"),
    "answer_second_date": N_("The second date"),
    "answer_grid_above": N_("The grid above"),
    "answer_grid_below": N_("The grid below"),
    "answer_no_date": N_("No date"),
    "answer_date_above": N_("Same date as above"),
    "answer_day_first": N_("The day comes first"),
    "answer_month_first": N_("The month comes first"),
    "answer_year_first": N_("The year comes first"),
    "answer_year_last": N_("The year comes last"),
    "answer_names_across": N_("Players along the top"),
    "answer_names_down": N_("Players down the side"),
}
