"""The built wheel, away from the checkout."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.documents import ROOT


@pytest.mark.slow
def test_the_wheel_holds_every_file_and_plays_and_writes_the_site(tmp_path, start_server):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = {name for name in archive.namelist() if name.startswith("yam/")}
    files = (path for path in (ROOT / "src").rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    sources = {path.relative_to(ROOT / "src").as_posix() for path in files}
    assert all(name.startswith("yam/web/dist/") for name in packed ^ sources)

    # No bot: in another folder, its kernels would all be compiled again.
    env = {"PYTHONPATH": str(tmp_path / "site")}
    server = start_server(env=env)
    assert server.new_game(["Zoé"], rules="simple").finish()["status"] == "finished"
    assert "Jouer" in server.client.get("/static/words/rules.fr.js").text
    assert (tmp_path / "site/yam/server/__pycache__").exists(), "The server ran from the wheel."
    command = [sys.executable, "-m", "yam", "site", tmp_path / "pages"]
    subprocess.run(command, env=os.environ | env, check=True)
    assert (tmp_path / "pages/index.html").exists()
