"""Refusals of a command line."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "unknown_command": N_("There is no command “{name}”. The commands are: {choices}."),
    "unknown_option": N_("There is no option {option}. “{command} --help” lists them."),
    "bad_option_use": N_("{option} lacks a value, or has one too many. See “{command} --help”."),
    "extra_argument": N_("“{value}” is not expected here. See “{command} --help”."),
    "option_needs_range": N_("{key}: a number from {low} to {high} is expected."),
    "option_needs_number": N_("{key}: a whole number is expected."),
    "option_needs_file": N_("{key}: the name of a file that Yam may open is expected."),
    "option_needs_folder": N_("{key}: the name of a folder is expected."),
    "options_clash": N_("Give only one of these at a time: {choices}."),
}
