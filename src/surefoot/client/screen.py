"""What a person sees while a conversation works. All of it goes to stderr."""

from dataclasses import dataclass

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from surefoot.client.http import Json, server
from surefoot.client.log_text import RUNGS
from surefoot.client.text import one_line, printable
from surefoot.feature.installed import installed


@dataclass
class _Child:
    title: str
    spinner: Spinner
    characters: int = 0


class Screen:
    def __init__(self, *, streams: bool) -> None:
        """`streams`: show the top agent's words as they come."""
        self.console = Console(stderr=True, highlight=False, soft_wrap=True)
        self._streams = streams
        self._children: dict[str, _Child] = {}
        self._working: set[str] = set()
        self._line = ""
        """The streamed line that is not finished yet."""
        self._streamed = False
        self._progress: Json = None
        self._thinking = Spinner("dots")
        self.shown_answer = ""
        self._live = Live(console=self.console, transient=True, get_renderable=self._footer)

    def start(self) -> None:
        if self.console.is_terminal:
            self._live.start()

    def stop(self) -> None:
        self._live.stop()

    def note(self, text: str, style: str = "dim") -> None:
        self.console.print(Text(printable(text), style))

    def add_earlier(self, result: Json) -> None:
        """Children that started before we began to watch."""
        titles = {card["id"]: card["title"] for card in result["cards"]}
        for run in result["runs"]:
            if run["parent"] and run["id"] not in self._children:
                self._add(run["id"], titles.get(run["id"], run["agent"]), run["status"])

    def show(self, item: Json) -> None:
        if item["type"] == "live":
            self._signal(item["run"], item["signal"])
        else:
            self._event(item["run"], item["event"])

    def _signal(self, run: str, signal: Json) -> None:
        match signal:
            case {"type": "delta", "text": text} if child := self._children.get(run):
                child.characters += len(text)
                self._step(child, f"writing, {child.characters:,} characters")
            case {"type": "delta", "text": text} if self._streams:
                *lines, self._line = (self._line + text).split("\n")
                self._streamed = True
                for line in lines:
                    self.note(line, "")
            case {"type": "retry", "reason": reason, "seconds": seconds}:
                if run not in self._children:
                    self._line, self._streamed = "", False
                when = f" Trying again in {seconds:.0f} s." if seconds else ""
                self.note(f"{reason}.{when}", "yellow")
            case {"type": "progress", "label": label}:
                if label != (self._progress or {}).get("label"):
                    self.note(label)
            case _:
                pass
        self._progress = signal if signal["type"] == "progress" else None

    def _event(self, run: str, event: Json) -> None:
        child = self._children.get(run)
        match event:
            case {"type": "delegated", "child": id, "title": title}:
                self._add(id, title, "running")
                self.note(f"→ {one_line(title)}")
            case {"type": "ended", "status": status, "reason": reason} if child:
                self._working.discard(run)
                mark = "✓" if status == "completed" else "✗"
                self.note(f"{mark} {child.title}{f': {one_line(reason, 300)}' if reason else ''}")
            case {"type": "climbed", "guarantee": name, "rung": rung, "reason": why} if (
                rung != "fail"
            ):
                self.note(f"  {name} {RUNGS[rung]}: {one_line(why)}")
            case {"type": "replied", "reply": {"calls": calls}} if child:
                child.characters = 0
                self._step(child, ", ".join(call["name"] for call in calls))
            case {"type": "replied", "reply": reply}:
                self._say(reply["text"])
                if reply["cut_off"]:
                    self.note("(cut off by the output limit)", "yellow")
                for call in reply["calls"]:
                    self.note(f"  {one_line(call['name'] + ' ' + call['arguments'])}")
            case {"type": "fell_back", "fallback": fallback, "reason": reason}:
                if not child:
                    self._line, self._streamed = "", False
                self.note(f"{reason} Going on with {fallback}.", "yellow")
            case {"type": "said", "text": text} if not child:
                self._say(text)
            case {"type": "noted", "topic": "sandbox.absent", "data": data} if server():
                # A server in this process has already said it on our stderr.
                self.note(data["warning"], "yellow")
            case {"type": "noted"}:
                for line in (x for feature in installed() for x in feature.screen_lines(event)):
                    self.note(one_line(line, 300), "")
            case _:
                pass

    def _say(self, text: str) -> None:
        if self._streams and text.strip():
            rest, self._line = self._line if self._streamed else text.strip(), ""
            self.note(rest + "\n", "")
            self.shown_answer = text.strip()
        self._line, self._streamed = "", False

    def _add(self, run: str, title: str, status: str) -> None:
        self._children[run] = _Child(one_line(title), Spinner("dots", Text(one_line(title, 70))))
        if status in ("queued", "running"):
            self._working.add(run)

    def _step(self, child: _Child, step: str) -> None:
        child.spinner.update(
            text=Text.assemble(one_line(child.title, 50), (f"  {one_line(step)}", "dim"))
        )

    def _footer(self) -> RenderableType:
        """Called from Rich's own thread."""
        rows: list[RenderableType] = [Text(printable(self._line))] if self._line else []
        if (progress := self._progress) and progress["total"]:
            bar = Table.grid(padding=1)
            done, total = progress["done"], progress["total"]
            bar.add_row(
                ProgressBar(total, done, width=40), f"{done / 1e6:,.0f} of {total / 1e6:,.0f} MB"
            )
            rows.append(bar)
        rows += [
            child.spinner for run, child in list(self._children.items()) if run in self._working
        ]
        return Group(*rows or [self._thinking])
