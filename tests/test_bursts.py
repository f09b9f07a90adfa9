"""A burst of work, or work that is stuck, holds up nobody else."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from harness import eventually

from box_of_fortune.cli.remote import interpret
from box_of_fortune.play.lobby import Lobby
from box_of_fortune.play.turnstile import Turnstile
from box_of_fortune.server.limits import Limits
from box_of_fortune.server.session import Opening, Session, Shared
from box_of_fortune.server.threads import ElasticPool
from box_of_fortune.store.site import Site


async def test_a_job_runs_however_many_others_are_stuck():
    pool, unstuck = ElasticPool(), threading.Event()
    stuck = [pool.submit(unstuck.wait, 60) for _ in range(30)]
    answers = await asyncio.gather(*(pool.submit(pow, 2, n) for n in range(5)))
    assert not any(job.done() for job in stuck)
    unstuck.set()
    assert (answers, await asyncio.gather(*stuck)) == ([1, 2, 4, 8, 16], [True] * 30)
    with pytest.raises(ZeroDivisionError):
        await pool.submit(divmod, 1, 0)


async def test_a_turnstile_keeps_the_order_and_lets_the_loop_turn_between_a_few():
    turnstile, through, counts = Turnstile(), [], [0]

    async def walk(number):
        await turnstile.wait()
        through.append(number)

    walkers = [asyncio.create_task(walk(number)) for number in range(50)]
    await asyncio.sleep(0)
    walkers[30].cancel()
    while not walkers[-1].done():
        counts.append(len(through) - sum(counts))
        await asyncio.sleep(0)
    assert through == [number for number in range(50) if number != 30]
    assert max(counts) <= 8


@pytest.mark.parametrize(("term", "typed"), [("xterm", b"xy"), (None, b"x\n")])
async def test_keys_that_piled_up_are_worked_through_in_turns(site, term, typed):
    stored, written = Site(site.root), []
    channel = SimpleNamespace(write=lambda data, errors=False: written.append(data), exit=written.append)
    shared = Shared(Lobby(stored), Limits(), interpret)
    session = Session(shared, channel, stored.account("guest"), "here", Opening(None, term, {}, 80, 24, {}))
    await eventually(lambda: written)
    session.console.feed(typed * 500)
    seen_by_others = set()
    while session.console.keys:
        seen_by_others.add(len(session.console.keys))
        await asyncio.sleep(0)
    session.end()
    await session.task
    assert len(seen_by_others) > 1
