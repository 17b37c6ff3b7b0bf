"""Yam on paper: the sheet to print, and games read from or written to spreadsheets."""

from yam.paper.export import write_csv, write_xlsx
from yam.paper.games import PaperGame, PaperPlayer, Reading, total_range
from yam.paper.printing.fitting import PAPERS
from yam.paper.printing.pdf import MAX_PAGES, blank_pdf, game_pdf, most_grids
from yam.paper.reading.reader import read_games, read_sheet
from yam.paper.reading.tabs import MAX_FILE_BYTES, MAX_UPLOAD_BYTES

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_PAGES",
    "MAX_UPLOAD_BYTES",
    "PAPERS",
    "PaperGame",
    "PaperPlayer",
    "Reading",
    "blank_pdf",
    "game_pdf",
    "most_grids",
    "read_games",
    "read_sheet",
    "total_range",
    "write_csv",
    "write_xlsx",
]
