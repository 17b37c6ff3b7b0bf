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
    "too_many_xml_elements": N_("The workbook holds more than {limit} elements. Split it into smaller ones."),
    "too_many_rule_sets": N_("{tab}, cell {cell}: a file may define {limit} rule sets at most."),
    "too_many_sums": N_("{tab}, cell {cell}: a grid may have {limit} lines at most, sums included."),
    "no_games": N_(
        "No game was found in {file}. A sheet needs its rows' labels (1 to 6, Full, Yam…) with points "
        "beside them; a list of totals needs headings such as Date, Player and Total."
    ),
    "not_one_sheet": N_("One player's sheet is needed, and {count} match. The file has: {names}."),
    "bad_cell": N_("{tab}, cell {cell} (“{value}”): {cause}"),
    "unknown_label": N_("{tab}, cell {cell}: “{value}” is not a row that Yam knows. Rename or remove it."),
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
    "sum_disagrees": N_(
        "{tab}, cell {cell}: the sheet says {value}, but the boxes give {computed}, which is what counts."
    ),
    "blanks_struck": N_("{tab}: blank boxes were counted as struck: {cells}."),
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
    "tab_left_out": N_("{tab}: no game was found in this tab."),
    "columns_assumed": N_(
        "{tab}, cell {cell}: the columns have no headings, so they were taken in the rules' order, from "
        "left to right."
    ),
    "same_game": N_(
        "{tab}, cell {cell}: “{value}” was put in the same game as the grid before. To start another game, "
        "put a title or a date above her grid."
    ),
    "name_again": N_("{tab}, cell {cell}: “{value}” comes again, so another game starts here."),
    "same_day": N_(
        "{tab}, cell {cell}: “{value}” was put in the same game as the others of that day. To tell games "
        "apart, number them."
    ),
    "rules_assumed": N_("{tab}: totals do not tell which rules were played. “{rules}” was taken."),
    "rules_in_doubt": N_(
        "{tab}: the rules “{rules}” were taken, but “{other}” fit too and give other totals."
    ),
    "rules_not_known": N_(
        "{tab}, cell {cell}: there are no rules named “{value}”, so those that fit the sheet were taken."
    ),
    "day_first": N_(
        "{tab}, cell {cell}: “{value}” was read with the day first ({date}), like the file's other dates. "
        "Type year-month-day to leave no doubt."
    ),
    "year_last": N_(
        "{tab}, cell {cell}: “{value}” was read with the year last ({date}), like the file's other dates. "
        "Type years in four digits to leave no doubt."
    ),
    "low_total": N_(
        "{tab}, cell {cell}: this game has a total of {total}, while most are near {usual}. "
        "Check that no digit is missing."
    ),
    "bad_date": N_("{tab}, cell {cell}: “{value}” is not a whole date, so the game has none."),
    "more_warnings": N_("More warnings are not shown: {count}."),
    "table_left_out": N_("{tab}, cell {cell}: the table that starts here was left out."),
    "cell_left_out": N_("{tab}, cell {cell}: “{value}” was left out."),
    "game_left_out": N_("{tab}, cell {cell}: this game was left out."),
    "zero_for_absent": N_(
        "{tab}, cell {cell}: {name} has {value}, so was taken to be absent from this game."
    ),
    "copy_left_out": N_(
        "{tab}, cell {cell}: this game is a copy ({other_tab}, {other_cell}), and was left out."
    ),
    "summary_left_out": N_(
        "{tab}, cell {cell}: these totals repeat a grid ({other_tab}, {other_cell}), and were left out."
    ),
    "date_from_above": N_("{tab}, cell {cell}: this game has no date, so it took the one above, {date}."),
    "future_date": N_("{tab}, cell {cell}: the date {date} is in the future. Is it right?"),
    "copy_in_doubt": N_(
        "{tab}, cell {cell}: another game has the same boxes ({other_tab}, {other_cell}). Is this a copy?"
    ),
    "total_with_remark": N_("{tab}, cell {cell}: is “{value}” a total of {total}?"),
    "totals_in_boxes": N_(
        "{tab}, cell {cell}: this grid seems to hold only totals, typed into a few "
        "boxes. Keep them as totals?"
    ),
    "player_in_doubt": N_("{tab}, cell {cell}: is “{value}” a player? Its numbers leave a doubt."),
    "total_in_doubt": N_("{tab}, cell {cell}: several columns could hold the totals. Is it “{value}”?"),
    "heading_in_doubt": N_(
        "{tab}, cell {cell}: does the line of “{value}” give new names for the games below?"
    ),
    "cross_in_doubt": N_("{tab}, cell {cell}: does “{value}” mark extra Yams, or strike the line?"),
    "not_extra_yams": N_(
        "{tab}, cell {cell}: “{value}” is not a number of extra Yams. Type their points, or a tick for each."
    ),
    "game_in_doubt": N_("{tab}, cell {cell}: the line of “{value}” has no date. Is it a game?"),
    "names_in_doubt": N_(
        "{tab}, cell {cell}: are the players along the top (“{value}”) or down the side (“{other}”)?"
    ),
    "unknown_choice": N_("“{choice}” fits nothing at “{place}”. --explain lists the places and their roles."),
    "no_total": N_("{tab}, cell {cell}: this player has no total to take."),
    "near_twin": N_(
        "{tab}, cell {cell}: the club has this game with {before} for {name}, not "
        "{after}. Is this a correction?"
    ),
    "other_rules_fit": N_("{cause} Other rules fit this file: try --rules {name}."),
    "no_rules_fit": N_("{cause} If you play by house rules, give their file with --rules."),
    "faults_found": N_("Faults in the file: {faults}."),
    "import_needs_decisions": N_(
        "Nothing was added (faults: {faults}; questions: {questions}). --skip-faulty adds the good games, "
        "and --accept gives each question its first answer."
    ),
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
}
