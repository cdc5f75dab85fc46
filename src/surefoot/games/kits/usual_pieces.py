"""What the kits use where a brief names nothing, by its English name."""

PIECES = {
    "alien": ("外星人", "alien", "green"),
    "apple": ("苹果", "apple", "red"),
    "ball": ("小球", "ball", "white"),
    "basket": ("篮子", "basket", "brown"),
    "bird": ("小鸟", "bird", "yellow"),
    "brick": ("砖块", "brick", "red"),
    "cactus": ("仙人掌", "cactus", "green"),
    "cake": ("蛋糕", "cake", "pink"),
    "card": ("卡片", "star", "blue"),
    "coin": ("金币", "coin", "yellow"),
    "customer": ("顾客", "person", "blue"),
    "dinosaur": ("恐龙", "dino", "teal"),
    "flag": ("旗子", "flag", "red"),
    "fruit": ("水果", "apple", "red"),
    "gem": ("宝石", "gem", "red"),
    "hero": ("主角", "person", "blue"),
    "meteor": ("陨石", "rock", "orange"),
    "mole": ("地鼠", "mole", "brown"),
    "paddle": ("挡板", "paddle", "teal"),
    "pipe": ("管道", "brick", "green"),
    "ship": ("飞船", "ship", "blue"),
    "snake": ("蛇", "snake", "green"),
    "tile": ("方块", "brick", "orange"),
}
"""The Chinese name, the look and the colour."""

NAMES = {
    "bullet": "子弹",
    "ground": "地面",
    "hammer": "锤子",
    "hole": "洞",
    "machine": "机器",
    "pit": "坑",
    "platform": "平台",
    "wall": "墙",
}
"""The Chinese for each field that is only a name. Its English is the field's own name."""
