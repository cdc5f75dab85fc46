"""Words that add to what a table's structure shows, in English and Chinese."""

import re

from surefoot.text.words import any_word


class Words:
    """English ones match as whole words, also in `unit_price` and `orderId`."""

    def __init__(self, english: str, chinese: str) -> None:
        self._pattern = any_word(english, chinese, ending="s?")

    def are_in(self, text: str) -> bool:
        return bool(self._pattern.search(_plain(text)))

    def are_all_of(self, text: str) -> bool:
        return bool(self._pattern.fullmatch(re.sub(r"[(（].*|[:：*]", "", _plain(text)).strip()))


def _plain(text: str) -> str:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text)
    return re.sub(r"(?<=[一-鿿]) (?=[一-鿿])", "", text).lower()  # as in 合 计


# In a row's label
TOTAL = Words("(?:grand_|sub_?)?total sum", "[合总小共][计計] 總計 总和 总额 汇总")
EVERYTHING = Words("all overall combined", "全部 所有 整体 总体")
STATISTIC = Words("average avg mean median minimum maximum", "平均[值数]? 均值 中位数 最[大小]值")
MEASURE = Words(
    "profit margin income revenue earning loss ebitda? asset liabilities equity balance headcount"
    " ratio per_share of_which",
    "利润 毛利 收入 营收 收益 资产 负债 权益 余额 率$ 其中",
)

# In a column's name
MEASURES = Words(
    "(?:key_)?(?:metric|measure|indicator|kpi|statistic)(?:_name)?", ".{0,2}指标(?:名称)?"
)
ID = Words(
    r"id uuid code sku ref reference zip postcode phone tel isbn (?:no|nr|number)\.?$ ^#$",
    "号$ 号码 编码 代码 邮编 电话",
)
RATE = Words(
    "rate ratio per each average avg mean median percent percentage pct margin_% score rating rank"
    " grade age index balance cumulative running ytd unit_(?:cost|price) (?<!total_)price"
    " temperature temp lat latitude lon lng longitude max nps",
    "率 单价 [售定进]价 价格 均 占比 比例 同比 环比 [评得]分 分数 成绩 满意度"
    " 排名 年[龄纪] 指数 余额 结余 累计 温度 [经纬]度",
)
PRICE = Words("(?:sales?_)?price", "价格 售价")
EVENT = Words("order receipt transaction sale invoice ticket booking", "单 流水 交易 票")
COUNT = Words(
    "qty quantity unit count hour day item order number_of volume weight kg headcount",
    "数量 [人件次天台笔单]数 销量 重量 工时",
)
PERIOD = Words(
    "^(?:(?:fiscal_)?year|fy|quarter|month|week|day|hour)$", "^(?:年[份度]?|季度|月份?|周)$"
)
DATE = Words("(?<!to_)date", "日期")
YEAR = Words("year fy", "年")
CURRENCY = Words("currency ccy curr?", "币种 币别 货币")
MONEY = Words("amount price cost value revenue sale fee total", "额 价 费 款 收入 成本")
STATUS = Words("status stage outcome", "状态")

# In a status column
CANCELLED = Words(
    "(?:order_)?cancell?ed(?:_by_.+|_?[-,].+)? cancel void voided annulled",
    "(?:订单|交易)?已?(?:取消|作废|撤销)",
)
UNDONE = Words(
    "(?:partially_)?refunded returned failed declined rejected reversed charge_?back unpaid",
    "已?退[款货回单] (?:支付|交易)?失败 已?拒[绝收] [未待](?:付款|支付)",
)
HAPPENED = Words(
    "paid completed? done delivered shipped fulfilled settled posted cleared received sold"
    " success(?:ful)? succeeded ok",
    "已?(?:完成|支付|付款|收款|发货|签收|结算|入账) (?:支付|交易)?成功 正常",
)
YES = Words("yes y true x 1", "是")
