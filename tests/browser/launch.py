"""Start the system's Chromium, for tests, benchmarks and screenshots."""

from tests.programs import find_program

HOST = "yam.test"


def launch_chromium(playwright, *flags):
    # The shell opens a page for a sixth of the whole browser's processor time.
    program = find_program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    # Every other name fails to resolve, so the browser reaches nothing but loopback.
    resolver = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=program, args=[resolver, "--no-proxy-server", "--disable-gpu", *flags]
    )


def new_page(browser, port, size, lang="fr", dark=False, **options):
    width, height = size
    context = browser.new_context(
        base_url=f"http://{HOST}:{port}",
        viewport={"width": width, "height": height},
        locale=lang,
        color_scheme="dark" if dark else "light",
        **{"has_touch": min(size) < 500, **options},
    )
    context.set_default_timeout(20_000)
    return context.new_page()
