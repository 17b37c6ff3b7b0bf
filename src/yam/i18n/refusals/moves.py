"""Refusals of moves, alone and at the table."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "bad_dice": N_("“{dice}” is not five dice from 1 to 6."),
    "bad_hold": N_("The held dice must be distinct positions from 0 to 4, not “{hold}”."),
    "face_not_thrown": N_("The dice {dice} do not have enough of the face {face}."),
    "bad_throw_count": N_("The throw must be 1, 2 or 3, not {throws}."),
    "unknown_box": N_("This sheet has no box “{box}”."),
    "unknown_row": N_("This sheet has no row “{row}”."),
    "impossible_points": N_("No dice can score {points} in {box}."),
    "wrong_points": N_("The points should be {right}, not {points}."),
    "box_written": N_("{box} is already written."),
    "box_empty": N_("{box} is still empty."),
    "out_of_order": N_("{box} must wait: {first} comes first."),
    "box_pinned": N_(
        "{box} cannot be emptied while {first} is written: this column is filled in order. "
        "You can still correct its points."
    ),
    "not_sec": N_("Too late for {box}: these dice are not sec."),
    "not_announceable": N_("{box} is not a box to announce."),
    "announce_too_late": N_("Too late to announce: that comes straight after the first throw."),
    "announce_first": N_("Announce a box before throwing again, or write these dice."),
    "other_announced": N_("{first} is announced: the turn must end there."),
    "not_announced": N_("Too late for {box}: it was not announced after the first throw."),
    "unannounced_throw": N_("Throw {throws} cannot happen here unless a box was announced."),
    "joker_forced": N_(
        "This Yam is a joker and cannot go in {box}: its own face comes first, then the lower boxes."
    ),
    "impossible_extra_yams": N_(
        "Extra Yams: this sheet allows {most} at most, not {count}. Each needs points in the Yam box, "
        "and another box that five alike could have filled."
    ),
    "extra_needs_yam": N_("Extra Yams count only while the Yam box holds points."),
    "not_five_alike": N_("An extra Yam cannot give {points} in {box}."),
    "sheet_full": N_("The sheet is full."),
    "unreachable_throw": N_("Throw {throws} cannot happen: only Sec boxes are left."),
    "throw_first": N_("Throw the dice first."),
    "no_throws_left": N_("No throws are left: write a box."),
    "nothing_to_hold": N_("There is nothing to hold before the first throw."),
    "all_held": N_("All five dice are held: release one, or write a box."),
    "only_sec_left": N_("Only Sec boxes are left: write these dice."),
    "only_sec_no_hold": N_("Only Sec boxes are left: throw all five dice, or write."),
    "held_die_moved": N_("A held die changed its face."),
    "unknown_seat": N_("There is no seat {seat} at this table."),
    "unknown_action": N_("“{action}” is not a move."),
    "bad_name": N_("A name takes 1 to {longest} characters."),
    "name_taken": N_("{name} is already at this table. Choose another name."),
    "table_full": N_("The table is full: {most} players at most."),
    "nobody_asks": N_("That request for a seat has already been answered."),
    "last_player": N_("A game needs at least one person."),
    "bad_order": N_("The new order must name each seat once."),
    "not_started": N_("The game has not started yet."),
    "already_started": N_("The game has already started."),
    "game_over": N_("The game is over."),
    "game_not_over": N_("The game is not over yet."),
    "rematch_exists": N_("The rematch has already begun."),
    "paused": N_("The game is paused."),
    "not_paused": N_("The game is not paused."),
    "not_your_turn": N_("It is {name}'s turn."),
    "on_break": N_("{name} is on a break."),
    "not_on_break": N_("This player is already at the table."),
    "player_left": N_("{name} has left the game."),
    "not_for_bots": N_("That does not apply to a bot."),
    "needs_app_dice": N_("That is possible only with the app's dice."),
    "needs_real_dice": N_("That is possible only with real dice."),
    "nothing_to_move": N_(
        "There is no entry to move: that is possible only between writing and your next throw."
    ),
    "nothing_to_undo": N_("There is no entry to take back."),
    "wrong_skip": N_("This skip is not what the table's rules give."),
    "hints_off": N_("This table plays without hints."),
    "bad_salt": N_("A salt is 1 to 64 letters, digits, - or _."),
    "salt_too_late": N_("A seat adds its randomness once, at the latest with its first throw."),
    "stale_step": N_("The game has moved on since that tap."),
    "seats_changed": N_("The seats have changed since that tap."),
    "host_only": N_("Only the host can do that."),
    "not_your_seat": N_("That seat is not yours."),
    "too_many_events": N_("This game has reached {most} events: it can only be finished or abandoned."),
    "not_understood": N_("“{text}” is neither faces to keep nor a box. Type ? for help."),
    "nothing_to_resume": N_("There is no interrupted game to resume."),
}
