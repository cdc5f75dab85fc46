"""What a brief says of a kit's settings, read with no model: a weak one makes numbers up."""

import re
from collections.abc import Collection, Iterator, Mapping

from surefoot.text.numbers import find_numbers
from surefoot.text.words import any_word

_CLAUSE_END = re.compile(r"[。；：，！？\n]|[.;:,!?](?!\d)")
_GRID = re.compile(r"\s*(?:[x×*乘]|by|-by-)\s*", re.IGNORECASE)
_A_MINUTE = re.compile(r"\b(half )?a minute|(半)分钟", re.IGNORECASE)
_FILLER = r"[ -]*(?:[个条颗只张块根枚架次局]|[a-z]+ )?"

_UNITS = {
    "seconds": any_word("s secs? seconds?", "秒"),
    "minutes": any_word("mins? minutes?", "分钟"),
    "lives": any_word("life lives hearts chances tries", "命 生命 机会"),
    "rows": any_word("rows?", "行 排"),
    "columns": any_word("columns?", "列"),
    "moves": any_word("moves? swaps? turns?", "步"),
    "pairs": any_word("pairs?", "对"),
    "kinds": any_word("kinds? colou?rs types", "种"),
    "target": any_word("points? pts dollars gold", "分 元 金币 块钱"),
}
_EACH = any_word("each worth per", "每")
_LOSES = any_word(
    r"los[et]\w* fail\w* miss\w* mistakes? wrong die[sd]? dead game_over crash\w*",
    "输 失败 错 漏 死 结束 撞",
)
_WINS = any_word(
    r"wins? winning reach\w* earn\w* scor\w+ goal make", "赢 胜 通关 过关 达到 赚 得到"
)
_COUNTS = {"item": "items", "card": "cards", "brick": "bricks", "ball": "lives"}
"""The setting that counts a piece, where it is not the target."""
_AVOIDED = ("hazard", "enemy")

_ABOUT = {
    "speed": any_word(
        r"speed\w* fast\w* slow\w* quick\w* hard\w* eas(?:y|ier) difficult\w*",
        "快 慢 速 难 简单 容易",
    ),
    "seconds": any_word(r"time\w* longer shorter", "时间 限时 倒计时"),
    "lives": any_word("life lives hearts chances", "命 机会"),
    "mistakes": any_word("mistakes? chances", "错 机会"),
    "moves": any_word("moves", "步"),
    "target": any_word("target goal score longer shorter", "目标 分数"),
    "rows": any_word("rows? board grid bricks", "行 排 棋盘 砖"),
    "pairs": any_word("pairs cards", "对 牌"),
    "items": any_word("items collect", "收集"),
    "title": any_word(r"title renam\w+ call(?:ed)?_it named?", "标题 名字 改名 叫"),
    "theme": any_word(
        r"theme back(?:ground|drop) setting meadow night space sea \w*water desert snow city candy",
        "主题 背景 场景 草地 夜 太空 海 沙漠 雪 城市 糖果",
    ),
    "hazard": any_word(
        r"avoid\w* dodg\w+ not don.t never bombs? but hazards?", "别 不要 不能 躲 避 炸弹"
    ),
    "enemy": any_word(r"avoid\w* dodg\w+ enem\w+ monsters? stomp\w*", "敌 怪 躲 避 踩"),
    "bonus": any_word("bonus extra double golden", "奖励 加分 额外 双倍"),
}


def clauses_of(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, _CLAUSE_END.split(text)))))


def spoken_of(text: str) -> set[str]:
    """The settings that a text may be about, apart from those that it gives a number."""
    return {setting for setting, words in _ABOUT.items() if words.search(text)}


def numbers_in(clause: str, settings: Collection[str], names: Mapping[str, str]) -> dict[str, int]:
    """By setting, for a kit with these. `names` are its pieces' names, by field."""
    found: dict[str, int] = {}
    for what, value in _quantities(clause, names):
        if what == "minutes":
            what, value = "seconds", 60 * value
        elif what == "cards":
            what, value = "pairs", value / 2
        elif what == "bricks" and "rows" in found:
            what = "columns"
        elif what == "bricks":
            found["rows"] = rows = next(
                (n for n in (4, 3, 5, 2) if value % n == 0 and value >= 4 * n), 2
            )
            what, value = "columns", value / rows
        elif what == "lives" and "mistakes" in settings:
            what = "mistakes"
        elif what == "target" and "items" in settings:
            what = "items"
        if what in settings and value == int(value):
            found.setdefault(what, int(value))
    return found


def _quantities(clause: str, names: Mapping[str, str]) -> Iterator[tuple[str, float]]:
    """Each number with what it counts: by its unit, else its noun, else the clause's drift."""
    if minute := _A_MINUTE.search(clause):
        yield "seconds", 30 if any(minute.groups()) else 60
    numbers = list(find_numbers(clause))
    while numbers:
        written = numbers.pop(0)
        value, after = written.number.amount, clause[written.end :]
        if numbers and _GRID.fullmatch(clause[written.end : numbers[0].start]):
            yield from (("rows", value), ("columns", numbers.pop(0).number.amount))
        elif written.number.currency:
            yield "target", value
        elif what := _unit_of(after):
            yield "points" if what == "target" and _EACH.search(clause) else what, value
        elif _LOSES.search(clause) and not _WINS.search(clause):
            yield "lives", value
        elif field := _piece_after(after, names):
            # "一只猫" is "a cat".
            if value > 1 or (field in ("item", "ball") and clause[written.start] != "一"):
                yield "lives" if field in _AVOIDED else _COUNTS.get(field, "target"), value
        elif _WINS.search(clause) and value > 1:
            yield "target", value


def _unit_of(after: str) -> str | None:
    starts = (len(after) - len(after.lstrip(" -")), _filler_length(after))
    return next(
        (what for what, unit in _UNITS.items() for at in starts if unit.match(after[at:])), None
    )


def _piece_after(after: str, names: Mapping[str, str]) -> str | None:
    near = after[: _filler_length(after) + max(map(len, names.values()), default=0) + 2].casefold()
    places = {near.index(name): field for field, name in names.items() if name in near}
    return places[min(places)] if places else None


def _filler_length(after: str) -> int:
    """A measure word or an adjective may come between a number and its noun."""
    filler = re.match(_FILLER, after, re.IGNORECASE)
    return filler.end() if filler else 0
