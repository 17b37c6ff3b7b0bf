"""Bundle a part of `ui/` as the build would, to run it under Node or in a page."""

import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent


@cache
def bundle(code, *flags):
    """One module, from code whose imports start at the project's root, such as `./ui/lib/kit.ts`."""
    command = [ROOT / "node_modules/.bin/esbuild", "--bundle", "--format=esm", "--log-level=error", *flags]
    return subprocess.check_output(command, input=code, cwd=ROOT, encoding="utf-8")


def load_into(page, *modules):
    """Make the exports of these modules, such as `lib/kit.ts`, globals of a page."""
    code = "".join(f'export * from "./ui/{module}";' for module in modules)
    script = bundle(code, "--format=iife", "--global-name=parts", "--define:import.meta.url=location.href")
    page.evaluate(f"() => {{ {script}; Object.assign(globalThis, parts); }}")
