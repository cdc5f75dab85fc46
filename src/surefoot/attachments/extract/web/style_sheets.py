"""Which rules of a page's style sheets apply to which of its elements."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

import tinycss2
from cssselect2 import ElementWrapper, Matcher, SelectorError, compile_selector_list
from lxml.html import HtmlElement
from tinycss2.ast import AtRule, Node, QualifiedRule

from surefoot.attachments.extract.web.css import DECLARATION, is_for_desktop


def matched(page: HtmlElement, sheets: tuple[str, ...]) -> dict[HtmlElement, list[str]]:
    """Each element's blocks of declarations, the weakest first."""
    matcher = _matcher(sheets)
    return {
        element.etree_element: blocks
        for element in ElementWrapper.from_html_root(page).iter_subtree()
        if (blocks := [block for _, _, pseudo, block in matcher.match(element) if not pseudo])
    }


@cache  # the chapters of a book share theirs
def _matcher(sheets: tuple[str, ...]) -> Matcher:
    matcher = Matcher()
    for sheet in sheets:
        for rule in _rules(tinycss2.parse_stylesheet(sheet, skip_comments=True)):
            if DECLARATION.search(block := tinycss2.serialize(rule.content)):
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
