"""A reply that says it made a file is held to it."""

import asyncio
import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from surefoot.agents.prompts import prompt
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.tools.mcp.listing import PREFIX
from surefoot.tools.workspace import relative, walk

MAX_FILES = 50_000
"""How far the workspace is searched for a file that was named without its folder."""

_MADE = re.compile(
    r"\b(wrote|written|saved|created|generated|exported|produced|(is|are) ready)\b"
    r"|\b(report|document|deck|slides|summary|results?|output) (is|are) (now )?(in|at)\b"
    r"|已.{0,12}(保存|生成|创建|写|导出|完成)|(保存|生成|创建|写入|导出)[了到在为至好]|写好了",
    re.IGNORECASE,
)
_NOT_A_CLAIM = re.compile(
    r"\b(not|no|never|cannot|unable|failed|will|would|could|should|if|once|be|being|deleted"
    r"|removed|renamed)\b|n['’]t\b|['’]ll\b|[未没不]|无法|失败|将会|即将|如果|可以|删除|[?？]",
    re.IGNORECASE,
)
_SUPPOSING = re.compile(r"\W*((if|when|whenever|once|after) (you|it|the)\b|如果|当你|运行)", re.I)
_SUFFIX = (
    r"\.(?:docx?|pptx?|xlsx?|pdf|csv|tsv|md|txt|html?|json|ya?ml|toml|xml|py|jsx?|tsx?|css|sh|sql"
    r"|rs|go|java|png|jpe?g|svg|zip)(?![a-z0-9])"
)
_PATH = re.compile(
    rf"[`\"“《「]([^`\"“《「”》」\n]{{1,200}}?{_SUFFIX})[`\"”》」]|(?<![\w./~-])([\w./~-]{{1,200}}{_SUFFIX})",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"```.*?```|https?://\S+|\b[A-Z]\w{1,12}\.js\b", re.DOTALL | re.ASCII)
# Chinese has no space to part a verb from the path that follows it.
_VERB_BEFORE_PATH = re.compile(r"(?:保存|生成|创建|写入?|导出|完成)[了到在为至好]*+(?!\.\w+$)")
# A colon joins a sentence to the list below it.
_SENTENCE = re.compile(
    r"[^\n]*[:：]\s*\n(?:[ \t]*(?:[-*•]|\d+\.) [^\n]*\n?)+|.+?(?:[.!?]\s|[。！？;；]|$)", re.M
)


class ClaimedFilesExist(Guarantee):
    async def check(self, run: Run) -> Unmet | None:
        if run.state.answered_by_harness:
            return None
        claimed = [*dict.fromkeys(claimed_paths(run.answer))]
        if not (missing := await asyncio.to_thread(_missing, run, claimed)):
            return None

        def name_the_real_files() -> None:
            run.say(prompt("real_files", paths=run.artifacts))

        reason = prompt("false_claim", paths=missing)
        # Answering for a halted run would pass it off as finished.
        fixable = run.artifacts and not run.state.counts.halted
        return Unmet(reason, reminders=2, fix=name_the_real_files if fixable else None)


def claimed_paths(reply: str) -> Iterator[str]:
    for sentence in _SENTENCE.findall(_QUOTED.sub(" ", reply)):
        sentence = _PATH.sub(_split_from_verb, sentence)
        clauses = re.split(r"[,，—]| but ", _PATH.sub(" ", sentence))
        claims = any(_MADE.search(clause) and not _NOT_A_CLAIM.search(clause) for clause in clauses)
        if claims and not _SUPPOSING.match(sentence):
            yield from (quoted or bare for quoted, bare in _PATH.findall(sentence))


def _split_from_verb(path: re.Match[str]) -> str:
    return path[0] if path[1] else _VERB_BEFORE_PATH.sub(r"\g<0> ", path[0], count=1)


def _missing(run: Run, claimed: list[str]) -> list[str]:
    """In prose a path has no clear start (`已生成一份报告.docx`), so ends are compared."""
    claimed = [path for path in claimed if not _exists(run, path)]
    for name in _names(run) if claimed else ():
        claimed = [path for path in claimed if not _may_mean(path, name)]
        if not claimed:
            break
    return claimed


def _exists(run: Run, path: str) -> bool:
    try:
        return (run.workspace / Path(path).expanduser()).exists()
    except (OSError, RuntimeError):
        return False


def _names(run: Run) -> Iterator[str]:
    yield from run.state.attachments
    yield from (f"attachments/{name}" for name in run.state.attachments)
    yield from run.artifacts
    yield from _kept_by_servers(run)
    yield from (relative(run, file) for file in islice(walk(run.workspace), MAX_FILES))


def _kept_by_servers(run: Run) -> Iterator[str]:
    """An MCP server's files are out of our sight, so one that it took or reported counts."""
    for outcome in run.state.outcomes:
        if outcome.call.name.startswith(PREFIX) and not outcome.error:
            arguments = json.loads(outcome.call.arguments or "{}", strict=False)
            text = f"{json.dumps(arguments, ensure_ascii=False)}\n{outcome.text}"
            yield from (quoted or bare for quoted, bare in _PATH.findall(text))


def _may_mean(path: str, name: str) -> bool:
    before = path.removesuffix(Path(name).name)
    if (before != path and not before.isascii()) or (not path[0].isascii() and name.endswith(path)):
        return True
    return name == path or name.endswith((f"/{path}", f" {path}", f"#{path}"))
