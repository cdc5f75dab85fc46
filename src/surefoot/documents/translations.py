"""What the harness itself says to the user, in English or Chinese."""

from dataclasses import dataclass

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.scans import PROGRESS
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
    noted: str
    unread: str
    changes: str
    places: dict[str, tuple[str, str]]
    """For each unit, how one of them and several are named."""
    reading_part: str
    reading_scan: str
    condensing: str
    problems: dict[str, str]
    """By the words that follow the file's name in English. The first that fits is used."""
    scanned: str
    unsure: str
    guessed: str
    unread_inside: str
    also_unread: str
    unread_things: str
    not_shown: str
    not_seen: str
    only_start: str
    too_long: str
    over_budget: str
    model_failed: str
    separator: str
    conjunction: str
    other_topics: str
    assumptions: str
    digest: str
    marks_note: str
    unsupported: str
    more_unsupported: str
    declared: str
    unchecked: str
    unfinished_check: str
    conflict: str
    corrected: str
    reworded: str
    revised_name: str
    revision: str
    revised_copy: str
    edits: dict[str, str]
    """By what happened to a slide or a section."""
    slide: str
    section: str
    untitled: str
    edits_not_carried: str
    source_line: str
    continued: str
    words_a_page: int
    pages_unchecked: str
    unchanged: str


ENGLISH = Translation(
    language="en",
    reading="Reading {}",
    writing="Writing {}",
    question="What should I make from these files?",
    options=("Report (Word)", "Slides (PowerPoint)", "Table (Excel)"),
    file_names={".docx": "report", ".pptx": "slides", ".xlsx": "table"},
    ready="Your document is ready: {}",
    opening="The file begins:",
    noted="From the notes on its parts:",
    unread="Not read",
    changes="Passages that change others",
    places={
        "page": ("page {}", "pages {}"),
        "slide": ("slide {}", "slides {}"),
        "line": ("line {}", "lines {}"),
    },
    reading_part="Reading {name}: part {number} of {count}",
    reading_scan=PROGRESS,
    condensing="Condensing the notes on {name}: {number} of {count}",
    problems={},
    scanned="{name} has no text layer (scanned?) on {place}, so that much was not read.",
    unsure="OCR read {place} with low confidence. Check its figures against the original.",
    guessed="{name} is too short to tell its encoding by, and was read as {encoding}. If it looks "
    "wrong, save it as UTF-8, or state the encoding in its name, as in name.big5.txt.",
    unread_inside="In {name}: {problem}",
    unread_things="{name} was read in part, without: {things}.",
    not_seen="{} could not be shown {}, in which no text was found. Use a model that can see.",
    not_shown="The message has too many pictures, so these were left out: {}. Send fewer at once.",
    also_unread="These could not be read either: {}.",
    only_start="{name} was read in part: the model was shown only its start, without {place}.",
    too_long="{name} was read in part: it is too long, so the reading left out {place}.",
    over_budget="{name} was read in part: the run's budget was spent before {place}.",
    model_failed="{name} was read in part: the model failed on {place}.",
    separator=", ",
    conjunction=" and ",
    other_topics="other topics",
    assumptions="Assumptions about the data",
    digest="The digest",
    marks_note="What is marked [unverified] could not be traced to the source files.",
    unsupported="{name} marks “{text}” as unverified. {reason}",
    more_unsupported="{name} has {count} more marked as unverified.",
    declared="{name} gives these as targets or assumptions, which are not checked: {figures}.",
    unchecked="The figures in {name} were not checked: {problem}",
    unfinished_check="The figure check has not finished, so wrong figures in a document may have "
    "no mark.",
    conflict="The sources give two values for one thing: {0.text} ({0.where}) and {1.text} "
    "({1.where}: “{1.context:.200}”).",
    corrected="The sources give {0.text} ({0.where}), and correct it to {1.text} "
    "({1.where}: “{1.context:.200}”).",
    reworded="The text has been reworded.",
    revised_name="{}-revised",
    revision="{name}: {edits} The version before is {earlier}.",
    revised_copy="{name} is a revised copy of {earlier}. {edits}",
    edits={
        "changed": "Changed {}.",
        "added": "Added {}.",
        "moved": "Moved {}.",
        "removed": "Removed {}.",
    },
    slide="slide {number} “{heading}”",
    section="“{heading}”",
    untitled="the opening",
    edits_not_carried="{name} was edited by hand, and those edits are not in {revised}.",
    source_line="Source: {}",
    continued=" (continued)",
    words_a_page=400,
    pages_unchecked="The number of pages in {name} was not checked: it depends on the program "
    "that opens it. Ask for a PDF to have it checked.",
    unchanged="No document was changed.",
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
    noted="各部分的笔记摘录如下：",
    unread="未能读取",
    changes="修改其他内容的语句",
    places={
        "page": ("第{}页", "第{}页"),
        "slide": ("第{}张幻灯片", "第{}张幻灯片"),
        "line": ("第{}行", "第{}行"),
    },
    reading_part="正在阅读 {name}：第{number}部分，共{count}部分",
    reading_scan="正在识别 {0} 的文字：第{1}页，共{2}页",
    condensing="正在归纳 {name} 的笔记：{number}/{count}",
    problems={
        refusals.SCANNED: "未能读取 {name}：其中只有图片，且未识别出文字。请提供更清晰的扫描件。",
        refusals.PICTURES_INSIDE: "未能读取 {name}：其中只有图片。请另存为 PDF。",
        refusals.ENCRYPTED: "未能读取 {name}：文件已加密。请另存一份不带密码的副本。",
        refusals.DAMAGED: "未能读取 {name}：文件已损坏，或与扩展名不符。请打开后另存一份。",
        refusals.EMPTY: "未能读取 {name}：其中没有文字。请确认是否选对了文件。",
        refusals.UNSUPPORTED: "未能读取 {name}：不支持这种格式。请另存为 PDF、DOCX 或 XLSX。",
        refusals.IMAGE: "未能读取 {name}：不支持这种图片格式。请另存为 PNG 或 JPEG。",
        refusals.ARCHIVE: "未能读取 {name}：不支持这种压缩包。请解压，或改用 zip 格式。",
        refusals.HIDDEN: "已跳过 {name}：它是隐藏文件。如确实需要，请单独发送。",
        refusals.NOT_A_FILE: "已跳过 {name}：它是链接或设备。请发送文件本身。",
        refusals.TOO_DEEP: "已跳过 {name}：嵌套层数过多。请单独发送。",
        refusals.TOO_SLOW: "未能读取 {name}：读取超时。请拆成较小的文件。",
        "is too large": "未能读取 {name}：文件过大。请拆成较小的文件。",
        "": "未能读取 {name}：{problem}",
    },
    scanned="{name} 的{place}没有文字层（可能是扫描件），未能读取。",
    unsure="{place} 的文字识别把握不大，请对照原件核对其中的数字。",
    guessed="{name} 太短，无法确定编码，已按 {encoding} 读取。如有乱码，请另存为 UTF-8，"
    "或在文件名中注明编码，如 name.big5.txt。",
    unread_inside="{name} 中有文件未能读取：{problem}",
    unread_things="{name} 只读了一部分，以下内容未能读取：{things}。",
    not_seen="{} 无法查看 {}，其中也没有识别出文字。请改用能识图的模型。",
    not_shown="图片过多，以下图片未向模型展示：{}。请分批发送。",
    also_unread="以下文件也未能读取：{}。",
    only_start="{name} 只读了一部分：模型只看到了开头，没有看到{place}。",
    too_long="{name} 只读了一部分：文件过长，略去了{place}。",
    over_budget="{name} 只读了一部分：预算已用完，未读{place}。",
    model_failed="{name} 只读了一部分：模型未能处理{place}。",
    separator="、",
    conjunction="与",
    other_topics="其他事项",
    assumptions="数据口径说明",
    digest="材料摘要",
    marks_note="标有[未核实]的内容在材料中找不到依据。",
    unsupported="{name} 中的“{text}”已标为未核实。{reason}",
    more_unsupported="{name} 中另有 {count} 处标为未核实。",
    declared="{name} 中以下数字是目标或假设，未作核对：{figures}。",
    unchecked="未能核对 {name} 中的数字：{problem}",
    unfinished_check="数字核对尚未完成，文档中的错误数字可能没有标出。",
    conflict="材料对同一事项给出了两个数：{0.text}（{0.where}）和 {1.text}"
    "（{1.where}：“{1.context:.200}”）。",
    corrected="材料先给出 {0.text}（{0.where}），后更正为 {1.text}"
    "（{1.where}：“{1.context:.200}”）。",
    reworded="文字已改写。",
    revised_name="{}-修订",
    revision="{name}：{edits}上一版保存为 {earlier}。",
    revised_copy="{name} 是 {earlier} 的修订副本。{edits}",
    edits={
        "changed": "已修改{}。",
        "added": "已新增{}。",
        "moved": "已移动{}。",
        "removed": "已删除{}。",
    },
    slide="第{number}张幻灯片“{heading}”",
    section="“{heading}”",
    untitled="开头部分",
    edits_not_carried="{name} 有手工修改，这些修改没有带入 {revised}。",
    source_line="数据来源：{}",
    continued="（续）",
    words_a_page=800,
    pages_unchecked="未核对 {name} 的页数：页数取决于打开它的软件。如需核对，请改用 PDF。",
    unchanged="没有修改任何文档。",
)
TRANSLATIONS = {translation.language: translation for translation in (ENGLISH, CHINESE)}


def translation_for(text: str) -> Translation:
    return CHINESE if is_chinese(text) else ENGLISH
