"""The sentence for each refusal's code. Each module here has one area's `SENTENCES`."""

import importlib
import pkgutil

SENTENCES: dict[str, str] = {
    code: sentence
    for module in pkgutil.iter_modules(__path__)
    for code, sentence in importlib.import_module(f"{__name__}.{module.name}").SENTENCES.items()
}
