"""What the harness itself says to the user, in English or Chinese."""

from dataclasses import dataclass

from surefoot.text.language import is_chinese


@dataclass(frozen=True)
class Translation:
    language: str
    reading: str
    writing: str
    question: str
    options: tuple[str, str, str]
    file_names: dict[str, str]
    ready: str
    opening: str
    unread: str


ENGLISH = Translation(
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
CHINESE = Translation(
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
TRANSLATIONS = {translation.language: translation for translation in (ENGLISH, CHINESE)}


def translation_for(text: str) -> Translation:
    return CHINESE if is_chinese(text) else ENGLISH
