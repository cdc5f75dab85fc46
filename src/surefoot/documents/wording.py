"""What the harness itself says to the user, in English or Chinese."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Wording:
    language: str
    reading: str
    writing: str
    question: str
    options: tuple[str, str, str]
    file_names: dict[str, str]
    ready: str
    opening: str
    unread: str


ENGLISH = Wording(
    language="en",
    reading="Reading {}",
    writing="Writing {}",
    question="What should I make from these files?",
    options=("Report (Word)", "Slides (PowerPoint)", "Table (Excel)"),
    file_names={".docx": "report", ".pptx": "slides", ".xlsx": "table"},
    ready="Your document is ready: {}",
    opening="The file begins:",
    unread="Not read",
)
CHINESE = Wording(
    language="zh",
    reading="整理材料：{}",
    writing="撰写：{}",
    question="要用这些材料做什么？",
    options=("报告（Word）", "幻灯片（PowerPoint）", "表格（Excel）"),
    file_names={".docx": "报告", ".pptx": "幻灯片", ".xlsx": "表格"},
    ready="文档已生成：{}",
    opening="文件开头如下：",
    unread="未能读取",
)
WORDINGS = {wording.language: wording for wording in (ENGLISH, CHINESE)}


def wording_for(text: str) -> Wording:
    """Chinese is written with English terms in it, so a third of the words is enough."""
    han, kana = len(re.findall("[一-鿿]", text)), len(re.findall("[ぁ-ヿ]", text))
    latin = len(re.findall("[A-Za-z]{2,}", text))
    return CHINESE if han > max(latin / 2, kana * 5) else ENGLISH
