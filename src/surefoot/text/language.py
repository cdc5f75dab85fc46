import re


def is_chinese(text: str) -> bool:
    """Chinese is written with English terms in it, so a third of the words is enough."""
    han, kana = len(re.findall("[一-鿿]", text)), len(re.findall("[ぁ-ヿ]", text))
    return han > max(len(re.findall("[A-Za-z]{2,}", text)) / 2, kana * 5)
