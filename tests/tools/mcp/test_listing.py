import re

from hypothesis import given
from hypothesis import strategies as st

from surefoot.tools.mcp.listing import tool_name

NAMES = st.text("ab_-. 文", min_size=1, max_size=5) | st.text("a_", min_size=50, max_size=70)


@given(st.sets(st.tuples(NAMES, NAMES), max_size=30))
def test_every_pair_of_names_gets_a_name_of_its_own_that_providers_take(pairs):
    pairs |= {("a__b", "c"), ("a", "b__c"), ("a_", "b"), ("a", "_b")}
    names = {tool_name(*pair) for pair in pairs}
    assert len(names) == len(pairs)
    assert all(re.fullmatch("[A-Za-z0-9_-]{1,64}", name) for name in names)
