"""French and English. The packages above raise codes; the sentences are here."""

from yam.i18n.catalogue import LANGUAGES, N_
from yam.i18n.language import Language, language, negotiate, system_language

__all__ = ["LANGUAGES", "N_", "Language", "language", "negotiate", "system_language"]
