"""A table that players reach through a proxy or a tunnel."""

import httpx
import pytest

from rulesrun.diagnostics import UsageError
from rulesrun.table.web.flow import Tempo
from rulesrun.table.web.hosting import address_of
from rulesrun.table.web.room import Room
from rulesrun.table.web.server import application
from table.tables import Clock, dealt, in_loop


@pytest.mark.parametrize(
    ("url", "passed_on"),
    [("https://cards.test:443", ""), ("https://cards.test/my/table/", ""), ("https://cards.test/t", "/t")],
)
@in_loop
async def test_pages_and_moves_get_through(url, passed_on):
    room = Room(dealt("kuhn"), Tempo(0, 0, Clock()), print)
    transport = httpx.ASGITransport(application(room, address_of(None, "", url)))
    async with httpx.AsyncClient(transport=transport, base_url="http://cards.test") as client:
        link = f"{passed_on}/{room.match.links['P1']}"
        assert 'src="static/main.js"' in (await client.get(link)).text
        assert (await client.get(f"{passed_on}/static/main.js")).status_code == 200
        for origin, status in (("https://cards.test", 200), ("https://other.test", 403)):
            answer = await client.post(f"{link}/passing", json={"on": False}, headers={"origin": origin})
            assert answer.status_code == status


@pytest.mark.parametrize(
    "url", ["cards.test", "https://cards.test/{x}", "https://cards.test:x", "http://a/?b"]
)
def test_what_is_no_address(url):
    with pytest.raises(UsageError, match="--url takes an address"):
        address_of(None, "", url)
