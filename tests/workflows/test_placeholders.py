import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from surefoot.workflows.placeholders import UnsafePlaceholder, fill_command, fill_prompt, shorten

# Each prints <value>, and then a line break.
POSITIONS = [
    r"printf '<%s>\n' {goal}",
    r"printf '%s\n' \<{goal}\>",
    r'''printf '%s\n' "<{goal}>"''',
    r"printf '%s\n' '<{goal}>'",
    r'''x={goal}; printf '<%s>\n' "$x"''',
    r'''printf '%s\n' "$(printf '<%s>' {goal})"''',
    r'''printf '%s\n' "$(printf %s "$(printf %s '<{goal}>')")"''',
    r'''printf '%s\n' "$( (true); printf %s "<{goal}>")"''',
    r'''printf '%s\n' "$(case a in a) printf '<%s>' {goal};; esac)"''',
    r'''printf '%s\n' "$(case a in (a) printf '<';; esac){goal}>"''',
    r"""sh -c 'printf "<%s>\n" "$1"' sh {goal}""",
    r"""{ : "it's" \' $((1 << 2)) `echo '"'` ${x:-}; printf '<%s>\n' {goal}; }""",
    "# it's a comment: {goal}\nprintf '<%s>\\n' {goal}",
    "cat <<EOF\n<{goal}>\nEOF",
    "cat <<'EOF'\n<{goal}>\nEOF",
    'cat <<-"EOF" | cat\n\t<{goal}>\n\tEOF',
    "cat <<EOF\n$(printf '<%s>' {goal})\nEOF",
    ": <<A; cat <<\\B\nit's\nA\n<{goal}>\nB",
    ": <<EOF\nit's\nEOF\nprintf '<%s>\\n' {goal}",
    "printf '%s\\n' \"$(cat <<'EOF'\n<{goal}>\nEOF\n)\"",
]
AWKWARD = [
    *"'\"`\\\n\t *?~#;&|<>(){}$!%é中",
    *("$(echo ran)", "`echo ran`", "${HOME}", "{goal}", "{cycle}", "\nEOF\n", "-n", "a"),
]
shells = pytest.mark.parametrize("shell", ["sh", "bash"])


def run(shell, template, **values):
    command = fill_command(template, values)
    env = {"PATH": os.environ["PATH"], **command.env}
    done = subprocess.run([shell, "-c", command.script], env=env, capture_output=True, check=False)
    assert done.stderr == b""
    return done.stdout.decode()


@shells
@settings(max_examples=25, suppress_health_check=[HealthCheck.too_slow])
@given(goal=st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8", min_codepoint=1)))
@example(goal=AWKWARD)
@example(goal=["*"])
def test_a_value_is_plain_text_wherever_it_stands(shell, goal):
    goal = "".join(goal)
    printed = run(shell, "\n".join(POSITIONS), goal=goal, cycle="1")
    assert printed == f"<{goal}>\n" * len(POSITIONS)


@shells
def test_the_rest_of_a_quoted_here_document_stays_literal(shell):
    text = '$HOME `id` $(id) \\n \\\n"it\'s" ${goal}'
    assert run(shell, f"cat <<'EOF'\n{text} \\{{goal}}\nEOF", goal="x") == f"{text} \\x\n"


@shells
def test_shell_variables_json_and_unknown_names_are_left_alone(shell):
    template = """goal=own; printf '%s ' ${goal} "${goal}" '${goal}' {other} '{"n":{cycle}}'"""
    assert run(shell, template, goal="x", cycle="2") == 'own own ${goal} {other} {"n":2} '


@shells
def test_a_harmless_value_may_stand_where_no_other_could(shell):
    template = "echo $(({cycle} + 1)) `echo {phase}`; sh -c 'echo {phase}'"
    assert run(shell, template, cycle="2", phase="qa_1") == "3 qa_1\nqa_1\n"


def test_bash_conditions_and_here_strings_take_text():
    template = "[[ -n {goal} && {cycle} -eq 1 ]] && cat <<< {goal}"
    assert run("bash", template, goal="a  $(b)", cycle="1") == "a  $(b)\n"


def test_nul_characters_are_dropped():
    assert run("sh", "echo {goal}", goal="a\0b") == "ab\n"


@pytest.mark.parametrize(
    "template",
    [
        "echo $(( {goal} ))",
        "(( {goal} ))",
        "echo $[{goal}]",
        "let x={goal}",
        "a[{goal}]=1",
        "if [[ -n x && {goal} -eq 1 ]]; then :; fi",
        "echo ${x:{goal}}",
        "echo `echo {goal}`",
        "echo $'{goal}'",
        "A=1 eval echo {goal}",
        "trap 'echo {goal}' EXIT",
        "timeout 5 /bin/bash -lc 'echo {goal}'",
        "bash -c -- 'echo {goal}'",
        'echo "$(sh -c "echo {goal}")"',
        "bash <<'EOF'\necho {goal}\nEOF",
        "bash <<< 'echo {goal}'",
        "echo 'echo {goal}' | sh",
        "cat <<'EOF' | sh\necho {goal}\nEOF",
        "cat <<'T H E'\n{goal}\nT H E",
    ],
)
def test_text_is_refused_where_it_would_be_read_as_code(template):
    with pytest.raises(UnsafePlaceholder, match=r"\{goal\} cannot be kept plain text"):
        fill_command(template, {"goal": "two words"})


@pytest.mark.parametrize(
    "template",
    ["echo {goal} | sh notify.sh", "sh notify.sh <<EOF\n{goal}\nEOF", "echo {goal} || sh"],
)
def test_a_script_in_a_file_may_be_given_text(template):
    assert list(fill_command(template, {"goal": "two words"}).env.values()) == ["two words"]


@given(st.lists(st.sampled_from([*AWKWARD, "<<", "<<'E'", "E", "$(", "$((", "case", "[["])))
def test_a_script_without_known_placeholders_is_unchanged(parts):
    command = fill_command("".join(parts), {"absent": "x"})
    assert (command.script, command.env) == ("".join(parts), {})


def test_a_prompt_is_filled_in_one_pass():
    values = {"goal": r"{cycle} \1", "cycle": "2", "my-step_output": "ok"}
    filled = fill_prompt("{goal}, ${cycle}, {my-step_output}, {other}", values)
    assert filled == r"{cycle} \1, $2, ok, {other}"


def test_a_long_value_is_cut_between_characters_and_kept_whole_in_a_file():
    values, files = shorten({"diff": "中" * 2000, "goal": "g" * 4096}, Path("/spill"))
    assert values["diff"].startswith("中" * 1365 + "\n[truncated")
    assert values["goal"] == "g" * 4096
    assert files == {Path(values["diff_path"]): "中" * 2000}
