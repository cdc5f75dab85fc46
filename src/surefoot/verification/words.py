"""What the words around a figure say: which thing it is about, and how it was worked out."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from surefoot.text.search import CJK, terms
from surefoot.verification.marks import MARK

Terms = frozenset[str]
Operation = Literal["change", "comparison", "total", "average", "share", "ratio", "extreme"]


def _pattern(english: str, chinese: str) -> re.Pattern[str]:
    listed = "|".join(english.split()).replace("_", "[ -]")
    return re.compile(rf"(?<![a-z])(?:{listed})(?![a-z])|{'|'.join(chinese.split())}", re.I)


# After these, "up" and "down" are part of the verb: "made up 37%".
_VERBS = """make makes made making take takes took rang ring set sign signed add adds added used picked
racked clocked ended write wrote written broke shut paid pay put"""
_ALONE = "".join(rf"(?<!\b{verb}_)" for verb in _VERBS.split())
UP = _pattern(
    f"""rose rises? risen rising grew grows? grown growing growth increas\\w+ {_ALONE}up(?!_to) climb\\w* jump\\w*
    gained surg(?:e|es|ed|ing) soar\\w* expand\\w* rais(?:e|es|ed|ing) lift(?:s|ed)? lengthened uplift hike[sd]? boost\\w*""",
    "增长 增加 增至 增幅 上升 上涨 涨幅 涨至 涨到 涨了 升至 提高 提升 上调 攀升 递增 延长 回升 环比增 同比增",
)
DOWN = _pattern(
    f"""fell falls? fallen falling dropp?\\w* declin\\w+ decreas\\w+ {_ALONE}down reduc\\w+ shr[aiu]nk\\w*
    slipp?\\w* dipp?(?:ed|s)? slump\\w* plung\\w+ slid eased contracted cut lowered sank tumbled shortened""",
    "下降 降低 减少 下滑 下跌 降至 降到 降幅 跌幅 跌至 减至 下调 缩减 缩短 递减 回落 萎缩 降了 环比降 同比降",
)
MORE = _pattern(
    "more longer higher above larger greater ahead over exceed\\w* extra",
    "高出 高于 多出 超出 多了 超支",
)
LESS = _pattern("less shorter fewer lower below smaller behind under short", "低于 少于 少了")
EARLIER = _pattern(
    """(?:last|previous|prior|preceding)_(?:year|quarter|month|period)\\S* earlier ago previously
    before(?!\\s\\w) prior previous baseline initial original\\w* old""",
    "去年 上年 上一年 上期 上月 上学期 上季度? 期初 年初 此前 原[来为定价]",
)
CURRENT = _pattern(
    "(?:this|current)_(?:year|quarter|month|period) now final after(?!\\s\\w)",
    "本年 今年 本期 本月 期末 年末",
)
LOSS = _pattern("loss\\w* lost deficit negative used outflows? less", "亏 损失 赤字 负 流出")
PROFIT = _pattern("profit surplus gain", "盈利 利润 结余 盈余")
CORRECTION = _pattern(
    "correct(?:ion|ed) erratum revised amended restated should_(?:be|read|have_been) actually",
    "更正 修正 订正 勘误 应为 改为 调整为 有误",
)

_OPERATIONS: dict[Operation, re.Pattern[str]] = {
    "change": _pattern(
        """chang\\w+ varian\\w+ variation movement moved improv\\w+ widen\\w* narrow\\w* added swing
        yoy qoq mom year_o\\w+_year delta cagr compound""",
        "变化 变动 同比 环比 增速 增减 改善",
    ),
    "comparison": _pattern(
        """differen\\w+ gap than versus vs compared against remain\\w* left leav\\w+ sav(?:e[sd]?|ings?)
        net shortfall surplus deficit overrun \\w+spen[dt] profit margin exclud\\w+ rest other""",
        "差 比(?![例重率]) 较 剩 余 净 节[省约] 利润 毛利 缺口",
    ),
    "total": _pattern(
        "(?:sub)?total\\w* sum overall combined together altogether aggregate cumulative all both whole",
        "合计 总 共 累计 全部 全年 小计 整体 之和",
    ),
    "average": _pattern(
        "averag\\w+ avg mean median typical\\w*", "平均 [月日年人户店]均 均[值价] 中位数"
    ),
    "share": _pattern(
        """shares? proportion percent\\w* portion accounts? account\\w+ represent\\w* margin rate
        ma[dk]e\\w*_up contribut\\w+ fraction""",
        "占 其中 相当于 比例 比重 份额 率 贡献",
    ),
    "ratio": _pattern(
        "ratio per times each apiece multiple a_(?:month|year|day|head)", "每 倍 单[价位] 均"
    ),
    "extreme": _pattern(
        "(?:high|low|larg|small|bigg|b|busi|cheap|strong|weak|great)est max\\w* min(?:imum)? peak\\w* most least top rang(?:e[sd]?|ing) high low record worst first second third began start\\w*",
        "最 峰值 起初",
    ),
}

# Writers vary these freely. Any other two words are taken for two things.
_SYNONYMS = [
    (
        _pattern("revenues? sales turnover takings", "营业收入 销售收入 销售额 营业额 营收 收入"),
        "revenue",
    ),
    (
        _pattern(
            "costs? expenses? expenditures? spend(?:ing)? spent outlays? outgoings",
            "成本 费用 支出 开支 花费",
        ),
        "cost",
    ),
    (_pattern("profits? earnings", "利润 盈利"), "profit"),
    (
        _pattern("staff employees? headcount workforce workers? personnel", "员工 职工 雇员 人员"),
        "staff",
    ),
    (_pattern("payroll wages? salar(?:y|ies)", "工资 薪酬 薪资"), "pay"),
    (_pattern("budget(?:s|ed)? plan(?:ned)?", "预算 计划"), "budget"),
    (_pattern("actuals?", "实际 决算"), "actual"),
    (_pattern("customers? clients?", "客户 顾客"), "customer"),
    (_pattern("units? quantity qty volumes? sold sell(?:s|ing)?", "销量 销售量 数量 售出"), "unit"),
]
# They say how a figure was worked out, or nothing. Neither tells one thing from another.
_UNTELLING = frozenset(
    terms(
        """a about after all almost also amount an and approximately are around as at average be
        been being between both but by came can compared could did difference do does during each
        ended ending figure fiscal for from fy had has have how if in into is it its just many more
        much nearly now number of on only or our out over overall per percent percentage period
        quarter reached respectively roughly s so some stood subtotal sum than that the their them
        then there these they this those to total under value versus vs was we were what when
        where whereas which while who will with would year change million thousand billion dollar
        usd eur gbp rmb cny grand except us
        not no s m"""
    )
)
_UNTELLING_CHINESE = re.compile(
    "合计|总计|小计|总额|金额|其中|分别|达到|同比|环比|万元|亿元|平均|年度|[的了是在]"
)
# These join words. Each is also in a few, such as 及格, so only as a character of its own is it dropped.
_JOINING = "和与及为约近达较比共总元"
MONEY = frozenset(terms("revenue cost profit"))
_ACCOUNTS = MONEY | frozenset(terms("income"))
_FROM_ACCOUNTS = _pattern("margins? profit\\w* total_(?:expenses|costs)", "利润 [毛净]利")
_NOTE_MARK = re.compile(r"(?<=[a-z]{4})\d\b|(?<=[a-z):]) ?\(\d\)")
_WIDE = re.compile(f"[{CJK}]")


@lru_cache(65_536)
def label_terms(text: str) -> Terms:
    """Those that can tell one thing from another. Chinese counts by pairs of characters."""
    text = _NOTE_MARK.sub("", MARK.sub("", text)).replace("&", "").replace("_", " ")
    for said in (UP, DOWN, EARLIER, CURRENT):
        text = said.sub(" ", text)
    for spellings, word in _SYNONYMS:
        text = spellings.sub(f" {word} ", text)
    found: set[str] = set()
    for piece in _UNTELLING_CHINESE.split(text):
        of_piece = terms(piece)
        pairs = "".join(term for term in of_piece if len(term) == 2)
        found.update(term for term in of_piece if not (_WIDE.fullmatch(term) and term in pairs))
    return frozenset(
        term for term in found - _UNTELLING if term.strip(_JOINING) and term[-1] not in "为约达"
    )


def implied(text: str) -> Terms:
    """A profit, a margin or a total cost is worked out from rows that it does not name."""
    return _ACCOUNTS if _FROM_ACCOUNTS.search(text) else frozenset()


def is_revenue(label: Terms) -> bool:
    return label & MONEY == label_terms("revenue")


def contradict(own: Terms, sentence: Terms, label: Terms) -> bool:
    """Whether a figure is about cost, say, and the label about revenue."""
    return bool(own & MONEY and label & MONEY) and not sentence & label & MONEY


def union(groups: Iterable[Terms]) -> Terms:
    return frozenset[str]().union(*groups)


@lru_cache(65_536)
def operations(text: str) -> frozenset[Operation]:
    said: set[Operation] = {name for name, words in _OPERATIONS.items() if words.search(text)}
    if UP.search(text) or DOWN.search(text):
        said.add("change")
    if MORE.search(text) or LESS.search(text):
        said.add("comparison")
    return frozenset(said)
