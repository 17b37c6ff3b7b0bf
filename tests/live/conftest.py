import random
import secrets

import pytest

from tests.live.hosting import hosted


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def _same_dice_each_run(monkeypatch):
    chance = random.Random(0)
    monkeypatch.setattr(secrets, "token_hex", lambda size: chance.randbytes(size).hex())


@pytest.fixture
async def host():
    async with hosted() as running:
        yield running
