"""A student's sheet online, used as its page's script uses it."""

import io
import json
import secrets
from datetime import UTC, datetime, timedelta

from PIL import Image

from grader import yaml_editing
from grader.course.settings import Settings

ADDRESS = "/me/homework/hw"


def photo(colour="white"):
    output = io.BytesIO()
    Image.new("RGB", (400, 300), colour).save(output, "JPEG")
    return output.getvalue()


def hours_from_now(hours):
    return f"{datetime.now(UTC) + timedelta(hours=hours):%Y-%m-%d %H:%M}"


def configure(hw, **settings):
    yaml_editing.edit(hw.root / "assignment.yaml", Settings, {"timezone": "UTC"} | settings).save()


class OnlineSheet:
    def __init__(self, guest, address=ADDRESS):
        self.guest, self.address = guest, address
        page = guest.page(address).get_element_by_id("homework")
        self.sheet, self.state = page.get("data-sheet"), json.loads(page.get("data-state"))

    @property
    def texts(self):
        return {item: typed["text"] for item, typed in self.state["answers"].items()}

    @property
    def versions(self):
        return {item: typed["version"] for item, typed in self.state["answers"].items()}

    def edits(self, answers):
        return {
            item: {"text": text, "version": secrets.token_hex(4), "follows": [self.versions.get(item, "")]}
            for item, text in answers.items()
        }

    def send(self, action, status=200, **content):
        reply = self.guest.send(f"{self.address}/{action}", {"sheet": self.sheet} | content, status)
        self.state = reply if "answers" in reply else self.state
        return reply

    def type(self, answers=None, status=200):
        return self.send("draft", status, edits=self.edits(answers or {}))

    def attach(self, name, data, status=200):
        reply = self.guest.post(f"{self.address}/files", {"sheet": self.sheet, "file": (name, data)}, status)
        self.type()
        return reply

    def hand_in(self, answers=None, status=200):
        edits = self.edits(answers or {})
        seen = self.versions | {item: edit["version"] for item, edit in edits.items()}
        return self.send("hand-in", status, edits=edits, seen=seen, files=self.state["files"])
