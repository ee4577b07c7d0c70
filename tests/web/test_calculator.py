"""The processes in which the server calculates."""

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi import HTTPException

from cardpit.analysis.progress import COMPILING, progress
from cardpit.core.errors import CardpitError
from cardpit.web import calculator_pool
from cardpit.web.calculator_pool import CalculatorPool


def spin(seconds, politely=False):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(0.01)
        if politely:
            progress("Spinning", 0)
    return "finished"


def compile_then_spin(seconds):
    for _ in range(4):
        progress(COMPILING, 0)
        spin(0.4)
    progress("Dealing", 0)
    return spin(seconds)


def endless(game, about):
    spin(100, politely=True)


def test_closed_requests_free_the_calculator_and_the_server_never_waits(guest, monkeypatch):
    client = guest()

    def give_up(_):
        with pytest.raises(httpx.ReadTimeout):
            client.post("/api/lab/red-dog/odds", json={}, timeout=1)

    with monkeypatch.context() as patch, ThreadPoolExecutor(4) as askers:
        patch.setattr("cardpit.web.routes.lab._odds", endless)
        questions = askers.map(give_up, range(4))
        assert client.post("/api/players", timeout=20).status_code == 200
        list(questions)
    assert client.post("/api/lab/red-dog/odds", json={}, timeout=30).status_code == 200


@pytest.mark.slow
def test_compiling_is_neither_timed_nor_stopped(monkeypatch):
    monkeypatch.setattr(calculator_pool, "GRACE_SECONDS", 1)

    async def story(pool):
        first = await pool.run(os.getpid)
        dropped = asyncio.create_task(pool.run(compile_then_spin, 0))
        await asyncio.sleep(0.05)
        dropped.cancel()
        assert await pool.run(os.getpid) == first
        pool.seconds = 1
        assert await pool.run(compile_then_spin, 0) == "finished"
        with pytest.raises(CardpitError, match="stopped after"):
            await pool.run(compile_then_spin, 100)

    pool = calculator_pool.CalculatorPool(workers=1)
    try:
        asyncio.run(story(pool))
    finally:
        pool.close()


@pytest.mark.slow
def test_the_calculator_drops_bounds_and_recovers(monkeypatch):
    monkeypatch.setattr(calculator_pool, "MOST_WAITING", 1)

    async def story(pool):
        await pool.run(spin, 0)
        first = await pool.run(os.getpid)
        assert first != os.getpid()
        busy, waiting = (asyncio.create_task(pool.run(spin, 100, True)) for _ in range(2))
        await asyncio.sleep(0.1)
        with pytest.raises(HTTPException, match="too many"):
            await pool.run(os.getpid)
        waiting.cancel(), busy.cancel()
        await asyncio.sleep(0)
        assert await pool.run(os.getpid) == first  # polite work stops, and its process stays warm

        monkeypatch.setattr(calculator_pool, "GRACE_SECONDS", 0.1)
        pool.seconds = 0.1
        with pytest.raises(CardpitError, match=r"stopped after 0\.1 seconds"):
            await pool.run(spin, 100)
        pool.seconds = 60
        assert await pool.run(os.getpid) != first
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            await pool.run(divmod, 1, 0)
        with pytest.raises(HTTPException, match="cut short"):
            await pool.run(os._exit, 1)

    pool = CalculatorPool(workers=1)
    try:
        asyncio.run(story(pool))
    finally:
        pool.close()


@pytest.mark.slow
def test_dropping_one_question_never_stops_another():
    async def story(pool):
        for _ in range(3):
            await asyncio.gather(pool.run(spin, 0), pool.run(spin, 0))
        for first_is_dropped in (True, False):
            both = [asyncio.create_task(pool.run(spin, 0.3, True)) for _ in range(2)]
            await asyncio.sleep(0.05)
            both[not first_is_dropped].cancel()
            assert await both[first_is_dropped] == "finished"

    pool = CalculatorPool()
    try:
        asyncio.run(story(pool))
    finally:
        pool.close()
