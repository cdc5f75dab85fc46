"""Which rules of a page's style sheets apply to which of its elements."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

import tinycss2
from cssselect2 import ElementWrapper, Matcher, SelectorError, compile_selector_list
from lxml.html import HtmlElement
from tinycss2.ast import AtRule, Declaration, FunctionBlock, Node, QualifiedRule, StringToken

from surefoot.attachments.extract.web.css import DECLARATION, is_for_desktop


def matched(
    page: HtmlElement, sheets: tuple[str, ...]
) -> dict[tuple[HtmlElement, str | None], list[str]]:
    """The blocks of declarations of each element and pseudo-element, the weakest first."""
    matcher = _matcher(sheets)
    blocks = defaultdict[tuple[HtmlElement, str | None], list[str]](list)
    for element in ElementWrapper.from_html_root(page).iter_subtree():
        for _, _, pseudo, block in matcher.match(element):
            blocks[element.etree_element, pseudo].append(block)
    return blocks


def content(element: HtmlElement, blocks: list[str]) -> str:
    """Without the icons of icon fonts."""
    text = ""
    for token in next(filter(None, map(_content, reversed(blocks))), []):
        if isinstance(token, StringToken):
            text += token.value
        elif isinstance(token, FunctionBlock) and token.lower_name == "attr":
            text += dict(element.attrib).get(tinycss2.serialize(token.arguments).strip(), "")
        elif isinstance(token, FunctionBlock) and token.lower_name.startswith("counter"):
            text += "[automatic number]"
    return re.sub("[\ue000-\uf8ff]", "", text)


@cache
def _content(block: str) -> list[Node]:
    declarations = tinycss2.parse_blocks_contents(block) if "content" in block else []
    own = [d for d in declarations if isinstance(d, Declaration) and d.lower_name == "content"]
    return own[-1].value if own else []


@cache  # the chapters of a book share theirs
def _matcher(sheets: tuple[str, ...]) -> Matcher:
    matcher = Matcher()
    for sheet in sheets:
        for rule in _rules(tinycss2.parse_stylesheet(sheet, skip_comments=True)):
            if DECLARATION.search(block := tinycss2.serialize(rule.content)) or _content(block):
                with suppress(SelectorError):  # as a browser skips a rule that it does not know
                    for selector in compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, block)
    return matcher


def _rules(nodes: Iterable[Node]) -> Iterator[QualifiedRule]:
    for node in nodes:
        if isinstance(node, QualifiedRule):
            yield node
        elif isinstance(node, AtRule) and node.lower_at_keyword in ("media", "layer", "supports"):
            is_applied = is_for_desktop(tinycss2.serialize(node.prelude))
            yield from _rules(tinycss2.parse_rule_list(node.content or []) if is_applied else [])
