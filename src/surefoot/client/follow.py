"""Following a conversation to its end: show the work, answer the cards, print the result."""

import json
import re
import sys
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from surefoot.attachments.upload import upload_of
from surefoot.client.http import Client, Json
from surefoot.client.screen import Screen
from surefoot.client.text import printable
from surefoot.kernel.errors import BadInput, Stale

EXIT_CODES = {"completed": 0, "failed": 1, "cancelled": 1, "waiting": 3}


class Follower:
    def __init__(self, client: Client, *, choose: str | None, yes: bool, as_json: bool) -> None:
        self._client = client
        self._answers = {"choice": choose, "approval": "yes" if yes else None}
        self._as_json = as_json
        self._may_ask = sys.stdin.isatty() and sys.stderr.isatty()
        self._screen = Screen(streams=sys.stdout.isatty() and sys.stderr.isatty() and not as_json)

    def upload(self, files: list[Path]) -> list[str]:
        ids: list[str] = []
        for file in files:
            attachment = self._client.upload("attachments", *upload_of(file))
            for each in attachment["members"] or [attachment]:
                if each["problem"]:
                    self._screen.note(f"Warning: {each['problem']}", "yellow")
            ids.append(attachment["id"])
        return ids

    def follow(self, conversation: str, after: int) -> int:
        """Returns the exit code."""
        self._screen.note(f"Conversation {conversation}")
        self._screen.start()
        try:
            result = self._settled(conversation, after)
        except KeyboardInterrupt:
            self._client.call("POST", "cancel", conversation)
            result = self._result(conversation)
        finally:
            self._screen.stop()
        self._report(result)
        return EXIT_CODES[result["status"]]

    def _settled(self, conversation: str, after: int) -> Json:
        self._screen.add_earlier(result := self._result(conversation))
        self._answer_cards(result)
        while True:
            for item in self._client.follow(conversation, after):
                self._screen.show(item)
                if item["type"] == "entry":
                    after = item["position"]
                    if item["event"]["type"] == "asked":
                        self._answer_cards(self._result(conversation), item["event"]["card"])
            result = self._result(conversation)
            if result["status"] != "running" and not self._answer_cards(result):
                return result

    def _result(self, conversation: str) -> Json:
        return self._client.call("GET", "conversations", conversation)

    def _answer_cards(self, result: Json, only: str | None = None) -> bool:
        answered = False
        for card in result["cards"]:
            if _is_open(card) and only in (None, card["id"]):
                with suppress(Stale):
                    answered |= self._answer(result["conversation"], card)
        return answered

    def _answer(self, conversation: str, card: Json) -> bool:
        def post(answer: str) -> None:
            path = ("conversations", conversation, "cards", card["id"])
            self._client.call("POST", *path, body={"answer": answer})

        if (given := self._answers[card["kind"]]) is not None:
            self._show_card(card)
            self._screen.note(f"> {given}")
            post(given)
            return True
        while self._may_ask and (typed := self._ask(card)) is not None:
            try:
                post(typed)
            except Stale:
                raise
            except BadInput as error:
                self._screen.note(str(error), "yellow")
            else:
                return True
        return False

    def _ask(self, card: Json) -> str | None:
        """None if the person leaves, and then the card stays open for `resume`."""
        self._screen.stop()
        self._show_card(card)
        hint = "Allow? [y/N] " if card["kind"] == "approval" else "A number, or your own words: "
        try:
            typed = self._screen.console.input(hint, markup=False)
        except (EOFError, KeyboardInterrupt):
            self._may_ask = False
            self._screen.note("")
            return None
        finally:
            self._screen.start()
        if card["kind"] == "approval":
            return "yes" if typed.strip().lower() in ("y", "yes", "是") else "no"
        return typed

    def _show_card(self, card: Json) -> None:
        self._screen.note(card["title"], "bold")
        if card["kind"] == "choice":
            options = zip_longest(card["options"], card["formats"])
            for number, (option, format) in enumerate(options, 1):
                self._screen.note(f"  {number}. {option}{f'  .{format}' if format else ''}", "")

    def _report(self, result: Json) -> None:
        if self._as_json:
            print(json.dumps(result, ensure_ascii=False))
        elif result["answer"] and result["answer"] != self._screen.shown_answer:
            print(printable(result["answer"]), flush=True)
        for artifact in result["artifacts"]:
            self._screen.note(f"File: {artifact['path']}", "green")
        for warning in result["warnings"]:
            # On one line, so that a file's text cannot pass for a line of ours.
            self._screen.note(f"Warning: {' '.join(warning.split())}", "yellow")
        if result["reason"] and result["reason"] not in result["warnings"]:
            self._screen.note(f"{result['status'].capitalize()}: {result['reason']}", "red")
        if words_to_continue(result):
            self._screen.note(f"Go on with: surefoot resume {result['conversation']}")
        for card in result["cards"]:
            if _is_open(card):
                self._show_card(card)
                flag = "--yes" if card["kind"] == "approval" else "--choose ANSWER"
                self._screen.note(f"Answer with: surefoot resume {result['conversation']} {flag}")


def words_to_continue(result: Json) -> str | None:
    """The message that takes up a job which was stopped at a choice, or in the background."""
    top = [run for run in result["runs"] if run["parent"] is None][-1]
    last = result["cards"][-1] if result["cards"] else {}
    was_stopped = top["status"] == last.get("status") == "cancelled" and last["kind"] != "approval"
    if not was_stopped or top["agent"] != "main":
        return None
    return "继续" if re.search("[一-鿿]", last["title"][:5]) else "Continue."


def _is_open(card: Json) -> bool:
    """A progress card waits too, while its run does, but takes no answer."""
    return card["status"] == "waiting" and card["kind"] != "progress"
