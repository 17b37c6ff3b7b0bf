import pytest

from yam.rules import MalformedError
from yam.rules.text import decode, fold, tidy


def test_names_fold_across_case_accents_and_spaces():
    assert fold(" HÉLÈNE  ") == fold("He\u0301le\u0300ne") == "helene"
    assert fold("Lætitia") == "laetitia"


def test_tidy_text_cannot_steer_a_terminal_and_keeps_emoji():
    assert tidy("a\x1b[2J\r\nb\u202e\ud800") == "a[2J b"
    assert tidy("👩\u200d👧") == "👩\u200d👧"


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(MalformedError, match="not_text"):
        decode(bytes(range(256)) * 4 + b".")
