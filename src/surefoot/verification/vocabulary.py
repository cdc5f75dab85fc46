"""The English and Chinese words that the check understands. Any others it only compares."""

import re
from typing import Literal

from surefoot.text.words import any_word

Operation = Literal["change", "comparison", "total", "average", "share", "ratio", "extreme"]

# After these, "up" and "down" are part of the verb: "made up 37%".
_VERBS = """make makes made making take takes took rang ring set sign signed add adds added used
picked racked clocked ended write wrote written broke shut paid pay put"""
_ALONE = "".join(rf"(?<!\b{verb}_)" for verb in _VERBS.split())

UP = any_word(
    rf"""rose rises? risen rising grew grows? grown growing growth increas\w+ {_ALONE}up(?!_to)
    climb\w* jump\w* gained surg(?:e|es|ed|ing) soar\w* expand\w* rais(?:e|es|ed|ing) lift(?:s|ed)?
    lengthened uplift hike[sd]? boost\w*""",
    """增长 增加 增至 增幅 净增 递增 [同环]比增 上升 升至 回升 攀升 提升 提高 上调 上涨 涨[幅至到了]
    延长""",
)
DOWN = any_word(
    rf"""fell falls? fallen falling dropp?\w* declin\w+ decreas\w+ {_ALONE}down reduc\w+
    shr[aiu]nk\w* slipp?\w* dipp?(?:ed|s)? slump\w* plung\w+ slid eased contracted cut lowered sank
    tumbled shortened""",
    "下[降滑跌调] 降[低至到幅了] [同环]比降 减[少至] 缩[减短] 递减 跌[幅至] 回落 萎缩",
)
MORE = any_word(
    r"""more longer higher above larger greater ahead over exceed\w* extra led beat
    out(?:sold|paced|performed)""",
    "高[出于] 多[出了] 超[出支]",
)
LESS = any_word(
    "less shorter fewer lower below smaller behind under short trailed lagged", "低[于了] 少[于了]"
)
EARLIER = any_word(
    r"""(?:last|previous|prior|preceding)_(?:year|quarter|month|period)\S* earlier ago previously
    before(?!\s\w) prior previous baseline initial original\w* old""",
    "去年 上一?年 上期 上月 上学期 上季度? 期初 年初 此前 原[来为定价]",
)
CURRENT = any_word(
    r"(?:this|current)_(?:year|quarter|month|period) now final after(?!\s\w)",
    "本[年期月] 今年 [期年]末",
)
FUTURE = any_word("will", "将")
LOSS = any_word(r"loss\w* lost deficit negative used outflows? less", "亏 损失 赤字 负 流出")
FROM_ACCOUNTS = any_word(r"margins? profit\w* total_(?:expenses|costs)", "利润 [毛净]利")
MARGIN = any_word("margins?", "利润率 [毛净]利率")
COMPOUND = any_word(r"compound\w* cagr annual\w* a_year per_year", "复合 年均")
MEDIAN = any_word("median", "中位")
OF_WHICH = any_word(
    r"of_(?:which|whom|those|these|them|the(?=_(?:\S+_)?\W?\d)) includ\w+ out_of", "其中 包括 含"
)
RESPECTIVELY = any_word("respectively", "分别 依次")
NEGATION = any_word("not no never neither nor t cannot", "不 未 无 非 没")
SAYS = any_word(
    r"says? said states? stated reads? writes? wrote provides? quot\w+", "规定 写 说 称 原文"
)
GENERAL = any_word(
    r"""annual monthly quarterly yearly weekly daily full half company group business firm overall
    combined consolidated cumulative reported strong record highest lowest latest recent current
    same new additional extra main key top high low good best""",
    "公司 全[年部市校] 本[年期月季]度? 年度 累计 整体 当[年期月] 今年 [上下]半年 目前",
)
"""Before a noun, they do not make another thing of it."""
RECORDS = any_word(
    "orders? records? transactions? rows? entries items? invoices? payments? lines?",
    "[笔条单行项]",
)
AMOUNT = any_word("amounts? value", "金额 总额")
COLUMNS = any_word("columns", "列")
LARGEST = any_word(r"(?:high|larg|bigg|b|strong|great)est max\w* peak\w* top", "最[大高多]")
SMALLEST = any_word("(?:low|small|cheap|weak)est min(?:imum)?", "最[小低少]")
NET_LOSS = any_word(r"(?:a|net|operating)_loss deficit", "亏损 赤字")
BALANCE = any_word(
    r"net profit\w* income earnings result loss\w* cash total balance deficit chang\w+ other",
    "净 利润 盈 亏 现金 合计 余额 变动",
)
INCOME = any_word("profit income earnings surplus result", "盈利 利润 结余 盈余")

OPERATIONS: dict[Operation, re.Pattern[str]] = {
    "change": any_word(
        r"""chang\w+ varian\w+ variation movement moved improv\w+ widen\w* narrow\w* added swing
        gain yoy qoq mom year_o\w+_year delta cagr compound""",
        "变[化动] [同环]比 增[速减] 改善",
    ),
    "comparison": any_word(
        r"""differen\w+ gap than versus vs compared against remain\w* left leav(?:es?|ing) still yet
        outstanding sav(?:e[sd]?|ings?) net shortfall surplus deficit overrun \w+spen[dt] profit
        exclud\w+ rest other""",
        "差 比(?![例重率]) 较 剩 余 尚 净(?!利率) 节[省约] 利润(?!率) 毛利(?!率) 缺口",
    ),
    "total": any_word(
        r"""(?:sub)?total\w* sum overall combined together altogether aggregate cumulative all both
        whole company group business""",
        "合计 总 共 累计 全[部年校市县院] 公司 小计 整体 之和",
    ),
    "average": any_word(
        r"averag\w+ avg mean median typical\w*", "[平月日年人户店]均 均[值价] 中位"
    ),
    "share": any_word(
        r"""shares? proportion percent\w* portion account\w* represent\w* margin rate ma[dk]e\w*_up
        contribut\w+ fraction""",
        "占 其中 相当于 比[例重] 份额 率 贡献",
    ),
    "ratio": any_word(
        "ratio per times each apiece multiple works?_out a_(?:month|year|day|head)",
        "每 倍 单[价位] 均",
    ),
    "extreme": any_word(
        r"""(?:high|low|larg|small|bigg|b|busi|cheap|strong|weak|great)est max\w* min(?:imum)?
        peak\w* most least top rang(?:e[sd]?|ing) high low record worst first second third began
        start\w*""",
        "最 峰值 起初",
    ),
}

SYNONYMS = {
    "revenue": any_word(
        "revenues? sales turnover takings", "(?:营业|销售)?收入 销售额 营业额 营收"
    ),
    "cost": any_word(
        "costs? expenses? expenditures? spend(?:ing)? spent outlays? outgoings",
        "成本 费用 支出 开支 花费",
    ),
    "profit": any_word("profits? earnings (?<=net_)income", "利润 盈利"),
    "staff": any_word(
        "staff employees? headcount workforce workers? personnel", "员工 职工 雇员 人员"
    ),
    "pay": any_word("payroll wages? salar(?:y|ies)", "工资 薪酬 薪资"),
    "budget": any_word("budget(?:s|ed)? plan(?:ned)?", "预算 计划"),
    "actual": any_word("actuals?", "实际 决算"),
    "customer": any_word("customers? clients?", "客户 顾客"),
    "unit": any_word("units? quantity qty volumes? sold sell(?:s|ing)?", "销售?量 数量 售出"),
}
"""Writers vary these freely. Any other two words are taken for two things."""

UNTELLING = """a about after all almost also amount an and any approximately are around as at
average be been being between billion both but by came can change cny compared could did difference
do does dollar during each ended ending eur every except figure fiscal for from fy gbp grand had has
have he her his how i if in into is it its just m many might million more much must my nearly no not
now number of on only or our out over overall pct per percent percentage period quarter reached
respectively rmb roughly s shall she should since so some stood subtotal such sum than that the
their them then there these they this those thousand to total under up us usd value versus vs was we
were what when where whereas which while who will with would year you your"""
"""They say how a figure was worked out, or nothing. Neither tells one thing from another."""
UNTELLING_CHINESE = re.compile(
    "[合总小]计|[总金]额|其中|分别|达到|[同环]比|[万亿]元|平均|年度|[的了是在]"
)
JOINING = "和与及为约近达较比共总元"
"""They join words. Each is also part of a few, such as 及格, so pairs with them still count."""
