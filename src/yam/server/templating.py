"""Pages from Jinja templates, in the caller's language."""

import hashlib
import json
from functools import cache

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from yam.i18n import Language
from yam.i18n.catalogue import translations
from yam.server.context import caller_language


def render(request: Request, template: str, status_code: int = 200, **context: object) -> HTMLResponse:
    """A page. Besides `context`, its template sees `request`, `lang`, `_` and `ngettext`."""
    page = _environment(caller_language(request)).get_template(template).render(request=request, **context)
    return HTMLResponse(page, status_code, {"Cache-Control": "no-cache", "Vary": "Accept-Language, Cookie"})


@cache
def messages_script(code: str) -> str:
    """The catalogue as a script, so that modules can translate from their first line."""
    return f"globalThis.yamMessages = {json.dumps(translations(code), ensure_ascii=False)};\n"


@cache
def _environment(lang: Language) -> Environment:
    environment = Environment(
        loader=PackageLoader("yam.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    digest = hashlib.sha256(messages_script(lang.code).encode()).hexdigest()[:12]
    environment.globals.update(
        lang=lang, _=lang.gettext, ngettext=lang.ngettext, messages_url=f"/messages/{lang.code}.js?v={digest}"
    )
    return environment
