"""The genres that kits cover, as a weak model chooses among them.

Such a model never answers "none", and takes Sokoban for match-three. So it chooses among these
and others that no kit covers, and its choice counts only if the brief has some sign of it.
"""

import re
from typing import NamedTuple

from surefoot.text.words import any_word


class Genre(NamedTuple):
    kit: str
    mode: str | None
    signs: re.Pattern[str]


def _signs(english: str, chinese: str) -> re.Pattern[str]:
    return any_word(english, chinese, ending="(?:s|es|e?d|ing|er|ers)?")


GENRES = {
    "Catch falling objects": Genre(
        "catch",
        "catch",
        _signs("catch caught basket bucket fall rain", "接 篮 筐 掉下 掉落 落下 下落 天上 天降"),
    ),
    "Dodge falling objects": Genre(
        "catch", "dodge", _signs("dodg(?:e|ing) avoid evad(?:e|ing) swerve", "躲 避 闪开")
    ),
    "Space Invaders": Genre(
        "catch",
        "shoot",
        _signs(
            "shoot shmup fire firing laser bullet blast invader galaga",
            "射击 射落 射中 发射 子弹 激光 开火 击落 打飞机 飞机大战 侵略者",
        ),
    ),
    "Breakout": Genre(
        "breakout", None, _signs("break_?out arkanoid brick block_?break", "砖 挡板 弹球")
    ),
    "Platformer": Genre(
        "platformer",
        None,
        _signs(
            "platform(?:er)? mario jump leap hop(?:ping)? side_?scroll", "平台 跳 马里奥 玛丽 横版"
        ),
    ),
    "Flappy Bird": Genre(
        "flyer",
        "flap",
        _signs(
            "flap(?:py|ping)? fly flies pipe helicopter jetpack", "飞过 上飞 飞行 拍翅 扇动 小鸟 管"
        ),
    ),
    "Endless runner": Genre(
        "flyer", "run", _signs("run(?:ner|ning)? jump dino(?:saur)? hurdle", "跑 跳过 恐龙 跨栏")
    ),
    "Snake": Genre("snake", None, _signs("snake worm caterpillar grow longer", "蛇 虫 变长")),
    "Match-3": Genre(
        "match",
        None,
        _signs(
            "match(?:ing)?_?(?:3|three) swap(?:ping)? candy_crush bejeweled three_of_a_kind",
            "三消 消消乐 消除 交换 对对碰",
        ),
    ),
    "2048": Genre("merge", None, _signs("2048 merg(?:e|ing) combin(?:e|ing)", "2048 合并 合成")),
    "Memory cards": Genre(
        "pairs", None, _signs("memory pair concentration flip(?:ping)? face_down", "记忆 翻牌 配对")
    ),
    "Whack-a-mole": Genre(
        "whack",
        None,
        _signs(
            "whack mole pop(?:ping)? peek hole swat smash bop squash hammer",
            "地鼠 冒出 钻出 探头 露头 洞 锤 敲 拍打",
        ),
    ),
    "Business simulation": Genre(
        "shop",
        None,
        _signs(
            """shop store restaurant caf[eé] bakery diner stall stand truck business tycoon
            management customer serv(?:e|ing) sell""",
            "经营 店 餐厅 餐馆 摊 顾客 客人 进货 卖",
        ),
    ),
}
GENRES["Airplane shooter"] = GENRES["Space Invaders"]
VAGUE = ("Puzzle", "Other")
"""They draw the model away from a short list."""
OTHERS = (
    *("Sokoban", "Minesweeper", "Tetris", "Maze", "Quiz", "Racing", "Sports", "Pong"),
    *("Physics", "Rhythm", "Tower defense", "Board game", "Card battle", "Idle clicker"),
)


def genres_in(brief: str) -> list[str]:
    return [name for name, genre in GENRES.items() if genre.signs.search(brief)]


def is_likeliest(name: str, brief: str) -> bool:
    """Whether the brief has more signs of this genre than of any other."""
    signs = {genre: len(genre.signs.findall(brief)) for genre in GENRES.values()}
    own = signs.pop(GENRES[name]) if name in GENRES else 0
    return own > max(signs.values())
