import pytest

from tests.live.hosting import hosted


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def host():
    async with hosted() as running:
        yield running
