"""A class online, over HTTP on 127.0.0.1: everyone opens their sheet, types without a break, and hands in at once.

Each student asks as the page's scripts do. The students run on the same cores as the server.
"""

import asyncio
import csv
import html
import json
import random
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from statistics import median, quantiles

import aiohttp

GRADER = [sys.executable, "-m", "grader"]
TYPING_SECONDS = 60
SECONDS_A_KEY = 0.3  # on average: 40 words a minute
# As in read-back.js and draft.js.
PAUSE_SECONDS, PAUSE_IN_A_DERIVATION_SECONDS, GAP_SECONDS, SAVE_SECONDS = 0.5, 0.7, 1, 5
_STATE = re.compile(r'data-sheet="(\w+)" data-state="([^"]*)"')


@dataclass
class Tally:
    read_backs: list = field(default_factory=list)  # seconds from asking to the answer, with any retries
    saves: list = field(default_factory=list)
    opening: float = 0
    handing_in: float = 0

    @property
    def slow_read_back(self):
        return quantiles(self.read_backs, n=20)[-1]

    @property
    def holds(self):
        return self.slow_read_back < 0.3 and self.handing_in < 60

    def __str__(self):
        return (
            f"sheets open in {self.opening:.1f} s; "
            f"{len(self.read_backs)} read-backs, median {median(self.read_backs) * 1e3:.0f} ms, "
            f"95th percentile {self.slow_read_back * 1e3:.0f} ms; "
            f"{len(self.saves)} saves, 95th percentile {quantiles(self.saves, n=20)[-1] * 1e3:.0f} ms; "
            f"all handed in within {self.handing_in:.1f} s"
        )


class Student:
    def __init__(self, student, link, key, tally):
        self.id, self.link, self.key, self.tally = student, link, key, tally
        self.address = f"{link.partition('/in/')[0]}/me/homework/hw"
        headers = {"Origin": link.partition("/in/")[0], "X-Grader-Student": student, "Accept": "application/json"}
        self.browser = aiohttp.ClientSession(headers=headers, cookie_jar=aiohttp.DummyCookieJar())
        self.chance = random.Random(student)
        self.unsent, self.unread = {}, None
        self.has_paused, self.has_typed = asyncio.Event(), asyncio.Event()

    async def ask(self, address, content=None, times=None):
        began = time.perf_counter()
        while True:
            async with self.browser.request("POST" if content else "GET", address, json=content) as reply:
                text = await reply.text()
            if reply.status != 429:
                break
            await asyncio.sleep(self.chance.uniform(1, 2))
        assert reply.status == 200, text
        if times is not None:
            times.append(time.perf_counter() - began)
        return text

    async def open(self):
        async with self.browser.get(self.link, allow_redirects=False) as reply:
            self.browser.headers["Cookie"] = reply.headers["Set-Cookie"].partition(";")[0]  # a jar is slow
        await self.ask(self.address.partition("/homework")[0])
        self.sheet, state = _STATE.search(await self.ask(self.address)).groups()
        self.state = json.loads(html.unescape(state))

    def with_edits(self):
        stored, texts, self.unsent = self.state["answers"], self.unsent, {}
        edits = {
            item: {
                "text": text,
                "version": f"page.{self.chance.getrandbits(64):x}",
                "follows": [stored.get(item, {}).get("version", "")],
            }
            for item, text in texts.items()
        }
        return {"sheet": self.sheet, "shows": self.state["shows"], "edits": edits}

    async def keep_saving(self, until):
        while time.monotonic() < until:
            await self.has_typed.wait()
            await asyncio.sleep(SAVE_SECONDS)
            self.has_typed.clear()
            self.state = json.loads(await self.ask(f"{self.address}/draft", self.with_edits(), self.tally.saves))

    async def keep_reading_back(self, until):
        while await self.has_paused.wait() and time.monotonic() < until:
            self.has_paused.clear()
            asking = self.ask(f"{self.address}/read-back", self.unread, self.tally.read_backs)
            await asyncio.gather(asking, asyncio.sleep(GAP_SECONDS))

    def keys(self):
        """Each state of each answer, from a random one on, and round again."""
        states = [(item, key[:length]) for item, key in self.key.items() for length in range(1, len(key) + 1)]
        first = self.chance.randrange(len(states))
        while True:
            yield from states[first:] + states[:first]

    async def keep_typing(self, until):
        for item, text in self.keys():
            self.unsent[item], self.unread = text, {"item": item, "text": text}
            self.has_paused.clear()
            self.has_typed.set()
            gap = self.chance.expovariate(1 / SECONDS_A_KEY)
            pause = PAUSE_IN_A_DERIVATION_SECONDS if "\n" in self.key[item] else PAUSE_SECONDS
            pause = 0 if text.endswith("\n") else pause
            await asyncio.sleep(min(gap, pause))
            if gap > pause:
                self.has_paused.set()
                await asyncio.sleep(gap - pause)
            if time.monotonic() > until:
                self.has_paused.set()
                self.has_typed.set()
                return

    async def type(self, until):
        await asyncio.sleep(self.chance.uniform(0, SAVE_SECONDS))
        await asyncio.gather(self.keep_typing(until), self.keep_reading_back(until), self.keep_saving(until))

    async def hand_in(self):
        self.unsent = dict(self.key)
        content = self.with_edits()
        content["seen"] = {item: edit["version"] for item, edit in content["edits"].items()}
        assert json.loads(await self.ask(f"{self.address}/hand-in", content))["isHandedIn"]
        await self.browser.close()


async def _seconds_for_all(doing):
    began = time.perf_counter()
    await asyncio.gather(*doing)
    return time.perf_counter() - began


async def _lesson(links, keys):
    tally = Tally()
    students = [Student(student, link, keys[student], tally) for student, link in links.items()]
    tally.opening = await _seconds_for_all(student.open() for student in students)
    until = time.monotonic() + TYPING_SECONDS
    await _seconds_for_all(student.type(until) for student in students)
    tally.handing_in = await _seconds_for_all(student.hand_in() for student in students)
    return tally


def _rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row.pop("student_id"): row for row in csv.DictReader(file)}


@contextmanager
def _served(course):
    """Gives each student's link."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    links = [*GRADER, "links", course, "--url", f"http://127.0.0.1:{port}", "--out", course / "links.csv"]
    subprocess.run(links, check=True, capture_output=True)
    serve = [*GRADER, "serve", course, "--port", str(port)]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            server.stdout.readline()
            yield {student: row["url"] for student, row in _rows(course / "links.csv").items()}
        finally:
            server.terminate()


def lesson(root):
    """`root` is an issued assignment named hw. Afterwards everyone must have full marks."""
    with (root / "assignment.yaml").open("a", encoding="utf-8") as settings:
        settings.write("online: true\n")
    with _served(root.parent) as links:
        tally = asyncio.run(_lesson(links, _rows(root / "key" / "key.csv")))
    subprocess.run([*GRADER, "grade", root], check=True, capture_output=True)
    assert all(row["total"] == row["max"] for row in _rows(root / "results" / "grades.csv").values())
    return tally
