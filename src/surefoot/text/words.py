import re


def any_word(english: str, chinese: str, *, ending: str = "") -> re.Pattern[str]:
    """Each lists patterns, parted by blanks. In English, `_` stands for a space or hyphen."""
    listed = "|".join(english.split()).replace("_", "[ -]")
    whole_words = rf"(?<![a-z])(?:{listed}){ending}(?![a-z])"
    return re.compile("|".join([whole_words, *chinese.split()]), re.IGNORECASE)
