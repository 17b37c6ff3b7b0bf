"""Answers that are files."""

import re
from typing import Literal

from fastapi.responses import Response

from yam.rules.text import fold

_LONGEST_STEM = 80


def file_name(title: str, suffix: str) -> str:
    """Only the title's plain letters and digits are kept, which any header and any disk can take."""
    words = [word for word in re.findall("[a-z0-9]+", fold(title)) if word != "yam"]
    return f"{'-'.join(['yam', *words])[:_LONGEST_STEM]}.{suffix}"


def file_answer(
    content: bytes, media_type: str, title: str, suffix: str, disposition: Literal["inline", "attachment"]
) -> Response:
    headers = {"Content-Disposition": f'{disposition}; filename="{file_name(title, suffix)}"'}
    return Response(content, headers=headers, media_type=media_type)
