import pytest

from surefoot.verification.conflicts import conflicts_in


@pytest.mark.parametrize(
    ("files", "values"),
    [
        ({"a.txt": "项目预算为120万元。\n工期为6个月。\n更正：105万。"}, ("120万元", "105万")),
        (
            {"b.txt": "更正：预算应为105万元。", "a.txt": "一期预算120万，租金30万。"},
            ("120万", "105万元"),
        ),
        (
            {"a.txt": "The fee is $900. Rent is $1,200.\n\nCorrection: the fee is $950, not $900."},
            ("$900", "$950"),
        ),
        (
            {"a.txt": "The project budget is $1.2M.", "b.txt": "The project budget is $1.05M."},
            ("$1.2M", "$1.05M"),
        ),
        (
            {"a.txt": "1.3 The cap is $1M.\n9.4 Notwithstanding clause 1.3, the cap is $7M."},
            ("$1M", "$7M"),
        ),
        (
            {"a.txt": "The launch is on 3 May.", "b.txt": "The launch is on 10 May."},
            ("3 May", "10 May"),
        ),
        (
            {
                "a.txt": "North revenue was $5,100.",
                "b.csv": "region,revenue\nNorth,4100\nSouth,3000",
            },
            ("4,100", "$5,100"),
        ),
    ],
)
def test_two_values_for_one_thing_are_found(evidence, files, values):
    [conflict] = conflicts_in(evidence(files))
    assert (conflict.first.text, conflict.second.text) == values


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": "Revenue was $5M in 2023.", "b.txt": "Revenue was $6M in 2024."},
        {"a.txt": "Net revenue was $1,234,567.", "b.txt": "Net revenue was about $1.2 million."},
        {"jan.txt": "Revenue was $10,000.", "feb.txt": "Revenue was $12,000."},
        {"a.txt": "Week 1\nWe sold 120 loaves.\n\nWeek 2\nWe sold 135 loaves."},
        {"a.txt": "The rule cost $800. It was revised and amended by 10 agencies for $900."},
        {"a.txt": "The rent rose from $900 to $950."},
        {"a.md": "# North\nNet revenue was $5M.\n# South\nNet revenue was $6M."},
        {"a.txt": "1.1 Notice is due in 30 days.\n2.1 Notice is due in 60 days."},
        {"a.txt": "Sub bullet 1\nSub bullet 2\nSub bullet 3"},
    ],
)
def test_two_things_or_two_times_are_no_conflict(evidence, files):
    assert conflicts_in(evidence(files)) == []
