"""Pages from Jinja templates, in one language."""

from dataclasses import asdict

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from yam.i18n import LANGUAGES, Language, language
from yam.paper import MAX_PAGES
from yam.table import BOT_LEVELS
from yam.table.settings import MAX_CLOCK_S, MIN_CLOCK_S
from yam.table.state import MAX_NAME, MAX_SEATS
from yam.web.assets import Assets
from yam.web.kits import kit_of

_LIMITS = {
    "name": MAX_NAME,
    "seats": MAX_SEATS,
    "min_clock_s": MIN_CLOCK_S,
    "max_clock_s": MAX_CLOCK_S,
    "pages": MAX_PAGES,
}


class Pages:
    def __init__(self, assets: Assets, *, served: bool) -> None:
        """Pages that are `served` are at the root of a Yam server. The others work under any path."""
        self.assets, self.served = assets, served
        self.root = "/" if served else "./"
        self.static = self.root + assets.folder
        self._environments = {code: self._environment(language(code)) for code in LANGUAGES}

    def render(self, template: str, lang: Language, section: str, **context: object) -> str:
        """`section` is the entry of the site's menu that the page comes under."""
        return self._environments[lang.code].get_template(template).render(section=section, **context)

    def _address(self, page: str) -> str:
        return self.root + (page if self.served or not page else f"{page}.html")

    def _module(self, name: str, at_once: bool = False) -> Markup:
        script = Markup('<script type="module" src="{}/js/{}"{}></script>')
        return script.format(self.static, name.replace("/", "-"), " async" if at_once else "")

    def _environment(self, lang: Language) -> Environment:
        environment = Environment(
            loader=PackageLoader("yam.web"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        environment.globals.update(
            lang=lang,
            _=lang.gettext,
            ngettext=lang.ngettext,
            served=self.served,
            root=self.root,
            static=self.static,
            address_of=self._address,
            module=self._module,
            rule_sets=self.assets.rule_sets,
            bot_levels=BOT_LEVELS,
            limits=_LIMITS,
            kit_of=kit_of,
        )
        environment.policies["json.dumps_kwargs"] = {"default": asdict}
        return environment
