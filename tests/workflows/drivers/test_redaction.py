from hypothesis import given
from hypothesis import strategies as st

from surefoot.workflows.drivers.redaction import Redactor


@given(st.lists(st.text("ab", min_size=1, max_size=5)), st.lists(st.text("abc", max_size=6)))
def test_a_stream_is_hidden_as_the_whole_text_is_wherever_it_is_cut(secrets, chunks):
    redactor, shown, held = Redactor(secrets), "", ""
    for chunk in chunks:
        ready, held = redactor.split(held + chunk)
        shown += redactor.hide(ready)
    assert shown + redactor.hide(held) == redactor.hide("".join(chunks))


def test_overlapping_secrets_leave_no_part_of_either():
    assert Redactor(["abcd", "cdef"]).hide("1 abcdef 2") == "1 [REDACTED] 2"


def test_a_secret_is_hidden_inside_json_and_an_empty_one_hides_nothing():
    assert Redactor(['pa"ss\n', ""]).hide('{"k": "pa\\"ss"}') == '{"k": "[REDACTED]"}'
