"""The sentences of the kits' specs, in English and Chinese.

`{0}` and `{1}` are things' names, `{n}` is the line's number, and any other is a field of the form.
A name stays in the singular and takes no "a", so that any noun fits. `{n:move/moves}` counts.
"""

SENTENCES = {
    # Things
    "steered": ("The player steers the {0}.", "玩家操控{0}。"),
    "falls": ("One {0} after another falls from the top.", "{0}不断从上方落下。"),
    "hazard": ("The {0} must be avoided.", "要避开{0}。"),
    "flies": ("The {0} flies about the screen.", "{0}在场内飞来飞去。"),
    "nears": ("One {0} after another comes from the right.", "{0}不断从右侧靠近。"),
    "appears": ("One {0} after another appears.", "{0}一个接一个地出现。"),
    "grid": (
        "Every {0} has its place in a grid of {rows} by {columns}.",
        "{0}排成 {rows} 行 {columns} 列。",
    ),
    "slides": (
        "Every {0} slides on a board of {rows} by {rows}.",
        "{0}在 {rows} 行 {rows} 列的棋盘上滑动。",
    ),
    "paired": ("Every {0} belongs to one of {pairs} pairs.", "一共有 {pairs} 对{0}。"),
    "scattered": ("The {0} is found in {items:place/places}.", "关卡里有 {items} 个{0}。"),
    "goal": ("The {0} stands at the end of the level.", "{0}在关卡的尽头。"),
    "surrounds": ("The {0} surrounds the board.", "场地四周是{0}。"),
    "sold": ("The shop sells the {0}.", "小店出售{0}。"),
    "stock": ("The {0} is kept in stock.", "{0}是制作用的原料。"),
    # Controls
    "steer": ("The arrow keys or a drag steer the {0}.", "用方向键或拖动来控制{0}。"),
    "run": ("The arrow keys make the {0} run.", "用方向键让{0}左右跑动。"),
    "jump": ("A tap or Space makes the {0} jump.", "点击或按空格键让{0}跳起。"),
    "flap": ("A tap or Space lifts the {0}.", "点击或按空格键让{0}向上飞。"),
    "launch": ("Space launches the {0}.", "按空格键发射{0}。"),
    "slide": ("The arrow keys or a swipe slide every {0}.", "用方向键或滑动来移动所有{0}。"),
    "pick": ("A tap or Space picks the {0} to swap.", "点击或按空格键选中要交换的{0}。"),
    "turn": ("A tap or Space turns one {0} over.", "点击或按空格键翻开{0}。"),
    "swing": ("A tap or Space swings the {0}.", "点击或按空格键挥动{0}。"),
    "start": ("A tap or the 2 key starts the {0}.", "点击或按 2 键启动{0}。"),
    # Rules
    "catches": ("Each {1} that the {0} catches scores.", "{0}接住{1}就得分。"),
    "collects": ("The {0} collects each {1} by touch.", "{0}碰到{1}就能收集。"),
    "eats": ("The {0} grows and scores with each {1}.", "{0}吃到{1}就变长并得分。"),
    "destroys": ("The {0} destroys each {1} that it hits.", "{0}击中{1}就将其消除。"),
    "breaks": ("Each {1} that hits the {0} breaks up.", "{1}撞到{0}就会碎掉。"),
    "bounces": ("The {0} bounces off the {1}.", "{0}碰到{1}会反弹。"),
    "passes": ("Each {1} that the {0} gets past scores.", "{0}每越过一个{1}就得分。"),
    "hits": ("Each {1} that is hit scores.", "打中{1}就得分。"),
    "lines_up": (
        "Each {1} in a line of three alike clears and scores.",
        "三个相同的{1}连成一线就消除并得分。",
    ),
    "merges": ("Each {0} merges with an equal one that it meets.", "相同的{0}相撞就合成一个。"),
    "matches": ("Each {1} leaves the board with its match.", "翻开两张相同的{1}就消除。"),
    "economy": ("Stock is bought, made into goods and sold.", "进货、制作，再卖给顾客。"),
    "couplings": (
        "Waiting costs reputation, and reputation brings customers.",
        "顾客等太久会掉口碑，口碑越好顾客越多。",
    ),
    # Wins
    "points": ("Scoring {n} points wins.", "得到 {n} 分获胜。"),
    "coins": ("Having {n} coins wins.", "攒到 {n} 金币获胜。"),
    "makes": ("Making {n} wins.", "合成 {n} 获胜。"),
    "survives": ("Lasting {n:second/seconds} wins.", "坚持 {n} 秒获胜。"),
    "clears": ("Clearing every {0}, {n} in all, wins.", "消除全部 {n} 个{0}获胜。"),
    "finds": ("Finding all {pairs} pairs wins.", "找出全部 {pairs} 对获胜。"),
    "reaches": ("Reaching the {1} wins.", "{0}到达{1}获胜。"),
    "unlocks": (
        "Reaching the {1} wins, once every {item} is collected.",
        "集齐{item}后到达{1}获胜。",
    ),
    # Losses
    "time": ("The game is lost after {n:second/seconds}.", "{n} 秒用完就输。"),
    "moves": ("The game is lost after {n:move/moves}.", "{n} 步用完就输。"),
    "mistakes": ("The game is lost after {n:mistake/mistakes}.", "翻错 {n} 次就输。"),
    "full": ("The game is lost when the board is full and stuck.", "棋盘填满且无法合成就输。"),
    "reputation": ("The game is lost when reputation falls to 0.", "口碑归零就输。"),
    "one_life": ("{cause} costs the only life, and the game.", "只有 1 条命，{cause}就输。"),
    "lives": (
        "{cause} costs a life, and losing {n} lives ends the game.",
        "{cause}扣一条命，{n} 条命用完就输。",
    ),
    # What costs a life
    "touch": ("Hitting the {1}", "碰到{1}"),
    "miss": ("Missing the {0}", "漏掉{0}"),
    "fall": ("Falling into the {pit}", "掉进{pit}里"),
}
