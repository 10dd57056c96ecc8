"""The marking screen in a real browser: from the key that gives a mark until the next case, picture and all, is drawn.
The time until the screen says that the mark is stored is given too.

The class is as hard as it gets: every answer waits. A third typed theirs, a third sent a phone photo and a third a PDF.
"""

import csv
import io
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

sys.path.append(str(Path(__file__).parent.parent))  # for the tests' browser

MARKS_BEFORE = 1000
MARKS_TIMED = 40
_PHOTO, _SCAN = (3000, 4000), (1240, 1754)  # pixels
_STOPWATCH = """
    const done = arguments[0], frame = document.querySelector("#marking"), began = performance.now();
    const soFar = (note) => note(performance.now() - began);
    const drawn = new Promise((note) => frame.addEventListener("drawn", () => setTimeout(soFar, 0, note)));
    const status = document.querySelector("#status");
    const stored = new Promise((note) => new MutationObserver(() => soFar(note)).observe(status, { childList: true }));
    Promise.all([drawn, stored]).then(done);
    document.body.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyH", bubbles: true }));
"""


def _picture(grain, student, kind):
    from PIL import ImageDraw

    page, saved = grain.copy(), io.BytesIO()
    ImageDraw.Draw(page).text((100, 100), student, fill="navy", font_size=120)
    page.save(saved, kind, **({"save_all": True, "append_images": [page, page]} if kind == "PDF" else {}))
    return saved.getvalue()


def hand_in(root):
    """Returns the folder of everyone's work."""
    from PIL import Image

    inbox = root / "inbox"
    inbox.mkdir()
    photo, scan = (Image.effect_noise(size, 8).convert("RGB") for size in (_PHOTO, _SCAN))
    with (root / "key" / "key.csv").open(encoding="utf-8-sig", newline="") as file:
        keys = {row.pop("student_id"): row for row in csv.DictReader(file)}
    for number, (student, own) in enumerate(keys.items()):
        if number % 3 == 0:
            hedged = "".join(f"{item}: {key} or perhaps not {number}\n" for item, key in own.items())
            (inbox / f"{student}.txt").write_text(hedged, "utf-8")
        elif number % 3 == 1:
            (inbox / f"{student}.jpg").write_bytes(_picture(photo, student, "JPEG"))
        else:
            (inbox / f"{student}.pdf").write_bytes(_picture(scan, student, "PDF"))
    return inbox


def mark_many(root):
    """One event each, as the screen stores them. The first item is left for the timing."""
    from grader.course import queue
    from grader.course.awards import Award
    from grader.services.assignment import Assignment

    with Assignment.locked(root) as assignment:
        cases = [case for case in queue.cases(assignment.book()) if case.mark.item.question > 0]
        for case in cases[:MARKS_BEFORE]:
            event = assignment.log.next_event("benchmark", case.decisions(Award(case.mark.item.points)))
            assignment.append(event)


@contextmanager
def _desk(root):
    command = [sys.executable, "-m", "grader", "open", root, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def _milliseconds(page, reading_seconds):
    page.wait_for(lambda: page.find("#marking").get_attribute("aria-busy") == "false")
    time.sleep(reading_seconds)
    taken = page.driver.execute_async_script(_STOPWATCH)
    assert page.count("#status.done") and not page.count("#refusal *")
    return taken


def _spread(taken):
    return f"median {median(taken):.0f} ms, 95th percentile {quantiles(taken, n=20)[-1]:.0f} ms"


def timings(root):
    """Going by item, so that each case has new numbers and a file that has not been opened."""
    from tests.browsers import Browser

    with _desk(root) as address, Browser("chromium", root) as browser:
        page = browser.open(address, width=1440)
        page.driver.get(f"{address.partition('/?')[0]}/assignments/{root.name}/marking")
        for pace, seconds in (("reading each for 1 s", 1), ("for 4 s, while results/ is written", 4), ("flat out", 0)):
            drawn, stored = zip(*(_milliseconds(page, seconds) for _ in range(MARKS_TIMED)), strict=True)
            yield f"{pace}: next case {_spread(drawn)}, mark stored {_spread(stored)}"
