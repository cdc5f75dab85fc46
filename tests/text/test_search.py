from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.attachments.extract import formats
from surefoot.text.search import Hit, search, terms

# Each question, and words that the right passage holds. Model-labelled.
QUESTIONS = {
    "How many laptops were delivered?": "200 laptops",
    "What is the deadline for comments on the proposed AD?": "receive comments on this proposed AD",
    "fax number for sending comments": "202–493–2251",
    "How is the angle of attack vane tested?": "fixture to position the AOA",
    "How should confidential business information be marked?": "PROPIN",
    "What did the inventory variances cost in total?": "$4,287.50",
    "Which product has a unit cost of $125.00?": "SKU-2234 Electronics",
    "Do background checks equal guns sold?": "number of firearms sold",
    "Who supervises standing trustees?": "appoints and supervises",
    "What does a duck eat, and how many calories?": "Calories per portion",
    "Which symptoms must a kindergarten report?": "Diarrhea",
    "Who collects specimens?": "specimen collection",
    "What does temperature control?": "randomness of the output",
    "How many problems does the MATH benchmark contain?": "12K math",
    "Who sent the first email?": "Ray Tomlinson",
    "When did spam start?": "1978",
    "What is Scrooge called in French?": "Balthazar Picsou",
    "Stanley Cups won by the Flyers": "Flyers",
    "When were the poems first published?": "1831 and 1836",
    "Can agents talk to each other in AutoGen?": "converse with each other",
    "现有系统浪费了多少显存？": "60% - 80%",
    "内存共享能把吞吐量提高几倍？": "2.2 倍",
    "FlashAttention用哪两种方法解决内存瓶颈？": "tiling,recomputation",
    "为什么GPU利用率不高？": "资源利用率低",
    "有哪些量化方法？": "GPTQ",
    "什么时候瓶颈在带宽？": "则瓶颈在带宽",
    "怎样保证共享是安全的？": "写时复制",
    "浅层对齐假说是什么意思？": "即浅层对齐假说",
    "哪种方法用排名损失？": "通过排名损失",
    "DPO需要奖励模型吗？": "不需要明确",
    "如何让AI监督AI？": "监督其他 AI",
    "王安石写的过年的诗": "爆竹声中",
    "杜甫描写春雨的诗句": "好雨知时节",
    "梅花和雪哪个更香？": "雪却输梅",
    "将军打猎": "将军猎渭城",
    "润物细无声的上一句": "随风潜入夜",
    "梨花": "梨花开",
    "还有多少钱没付？": "未付余额",
    "货物的单价和折扣": "折扣",
    "每个人的年纪": "年纪",
}


def test_the_right_passage_comes_first_for_most_questions(public_documents):
    documents = {
        path.name: formats.read(path.suffix, path.read_bytes())
        for path in public_documents.iterdir()
        if path.stem not in ("SOURCES", "expected", "password", "scanned")
    }
    ranks = {}
    for question, answer in QUESTIONS.items():
        right = [answer in hit.text for hit in search(documents, question)]
        ranks[question] = right.index(True) + 1 if any(right) else None
    missed = {question: rank for question, rank in ranks.items() if rank != 1}
    print(f"{len(ranks) - len(missed)} of {len(ranks)} first. The others: {missed}")
    assert len(missed) <= 8
    assert list(missed.values()).count(None) <= 2


def test_terms_are_folded_stems_numbers_and_cjk_singles_and_pairs():
    assert terms("Ｒｅｐｏｒｔｓ: $4,287.50，GPU显存。") == [
        *("report", "4287.50", "gpu"),
        *("显", "存", "显存"),
    ]


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("study", "Two studies agree."),
        ("policies", "Our policy is new."),
        ("hope", "Still hoping."),
        ("ships", "It SHIPPED."),
        ("20000", "20,000 bottles"),
        ("gpu", "使用ＧＰＵ加速"),
        ("预算", "请确认下季度预算表。"),
        ("雪", "忽然太行雪"),
        ("the who", "The Who"),
    ],
)
def test_a_query_finds_other_forms_of_its_words(query, text):
    assert search({"a": text, "b": "别无他物 nothing else"}, query) == [Hit("a", "line 1", text)]


@pytest.mark.parametrize("query", ["", "?!", "cat", "art", "20", "what is the zebra"])
def test_parts_of_words_and_filler_are_no_match(query):
    assert search({"a": "The category is a start in 2024."}, query) == []


def test_a_chinese_word_outranks_its_characters_apart():
    hits = search({"apart": "海上有船，海上有风。", "word": "公司在上海设有办事处。"}, "上海")
    assert [hit.file for hit in hits] == ["word", "apart"]


def test_a_rare_word_outranks_a_common_one_repeated():
    documents = {str(n): "report report report" for n in range(9)} | {"rare": "the walrus"}
    first, _ = search(documents, "walrus report", limit=2)
    assert first.file == "rare"


@pytest.mark.parametrize("place", ["page 3", "slide 2", "sheet 销售 2024"])
def test_a_hit_names_the_mark_above_it_and_never_crosses_one(place):
    text = f"[page 1]\nbefore\n[{place}]\nthe walrus\n[page 9]\nafter"
    assert search({"a": text}, "walrus") == [Hit("a", place, "the walrus")]


def test_without_marks_a_hit_names_the_line_that_it_starts_on():
    lines = Path(__file__).read_text(encoding="utf-8").splitlines()
    for hit in search({"a": "\n".join(lines)}, "search documents"):
        assert hit.text.splitlines()[0] in lines[int(hit.place.removeprefix("line ")) - 1]


@pytest.mark.parametrize("filler", ["word ", "这是一句话。", "字"])
def test_one_endless_line_is_cut_into_passages(filler):
    [hit] = search({"a": f"{filler * 5000} walrus {filler * 5000}"}, "walrus")
    assert "walrus" in hit.text and 250 <= len(hit.text) <= 600


@given(st.text(), st.text())
def test_any_query_gives_only_passages_of_the_file(text, query):
    assert all(hit.text in text for hit in search({"a": text}, query + text[:5]))


@given(st.lists(st.from_regex(r"[a-z]{3,9}(s|ed|ing|ly)?|[一-龥]{2}", fullmatch=True), min_size=1))
def test_a_word_of_a_file_finds_that_file(words):
    assert search({"a": " ".join(words)}, words[-1])
