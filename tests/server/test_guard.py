import asyncio

import httpx

from yam.server.guard import Guard


def test_a_request_that_a_stopping_server_cuts_short_is_told_to_try_again():
    async def cut_short(scope, receive, send):
        asyncio.current_task().cancel()  # As uvicorn does once its patience is over.
        await asyncio.Event().wait()

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(Guard(cut_short, None))) as client:
            return await client.post("http://localhost/api/games")

    answer = asyncio.run(ask())
    assert (answer.status_code, answer.json()["error"]["code"]) == (503, "server_busy")
