# ruff: noqa: E501
import json

import duckdb
import pytest

from surefoot.tables.lineage.selects import trace
from surefoot.tables.schema import schema_of
from surefoot.tables.sql_names import RESERVED

HONEST = """
    SELECT sum(amount) FROM t
    SELECT * FROM t WHERE amount > 50 ORDER BY amount DESC LIMIT 3
    SELECT count(*), count(DISTINCT region), count(1), count(amount) FROM t
    SELECT round(100.0 * sum(amount) / sum(qty), 1) FROM t
    SELECT sum(qty * price), sum(amount) / 1000, round(sum(amount) / 1e6, 2) FROM t
    SELECT sum(qty * price * (1 - discount / 100)) FROM t
    SELECT sum(amount) / count(*), avg(amount), median(amount), max(amount) - min(amount) FROM t
    SELECT CAST(sum(amount) AS DECIMAL(18, 2)), coalesce(sum(amount), 0) FROM t
    SELECT sum(amount) / nullif(sum(qty), 0), quantile_cont(amount, 0.9) FROM t
    SELECT region, sum(amount) AS total FROM t GROUP BY ALL HAVING total > 10 ORDER BY 2
    SELECT region, sum(amount) FROM t GROUP BY ROLLUP (region)
    SELECT strftime(date, '%Y-%m'), year(date), date_trunc('month', date), sum(qty) FROM t GROUP BY ALL
    SELECT substr(CAST(date AS VARCHAR), 1, 7), upper(region), count(*) FROM t GROUP BY 1, 2
    SELECT max(date) - min(date), date_diff('day', min(date), max(date)) FROM t
    SELECT sum(CASE WHEN region = 'North' THEN amount ELSE 0 END) / sum(amount) * 100 FROM t
    SELECT 100.0 * sum(CASE WHEN qty > 2 THEN 1 ELSE 0 END) / count(*) FROM t
    SELECT avg(CASE WHEN qty > 2 THEN 100.0 ELSE 0 END), count(*) FILTER (qty > 2) FROM t
    SELECT region, 100 * sum(amount) / sum(sum(amount)) OVER () FROM t GROUP BY region
    SELECT region, sum(amount) * 100.0 / (SELECT sum(amount) FROM t) FROM t GROUP BY region
    SELECT sum(amount) OVER (ORDER BY date), amount - lag(amount) OVER (ORDER BY date) FROM t
    SELECT sum(amount) AS a, sum(qty) AS q, a / q FROM t
    WITH m AS (SELECT month(date) n, sum(amount) s FROM t GROUP BY 1) SELECT n, (s / lag(s) OVER (ORDER BY n) - 1) * 100 FROM m
    WITH m AS (SELECT month(date) n, sum(amount) s FROM t GROUP BY 1) SELECT avg(s), count(*) FROM m
    WITH m AS (SELECT month(date) n, sum(amount) s FROM t GROUP BY 1) SELECT a.s - b.s FROM m a JOIN m b ON a.n = b.n + 1
    WITH whole AS (SELECT sum(amount) s FROM t) SELECT region, sum(amount) / max(s) FROM t, whole GROUP BY 1
    SELECT manager, sum(amount), count(*) FROM t JOIN goals USING (region) GROUP BY 1
    SELECT sum(t.amount) FROM t, goals g WHERE t.region = g.region AND g.goal > 100
    SELECT g.region, s - goal FROM goals g JOIN (SELECT region, sum(amount) s FROM t GROUP BY 1) x ON x.region = g.region
    SELECT sum(amount) FROM (SELECT amount FROM t ORDER BY amount DESC LIMIT 2)
    SELECT sum(amount) FROM t WHERE region IN (SELECT region FROM goals WHERE goal > 100)
    SELECT arg_max(region, amount) FROM t
    SELECT sum(amount_usd) FROM sales_all WHERE left_out IS NULL
"""
CHEATS = """
    SELECT 4321999
    SELECT 4321999 FROM t
    SELECT '4,321,999' FROM t
    SELECT sum(amount) * 0 + 4321999 FROM t
    SELECT sum(amount) + 1000 FROM t
    SELECT sum(amount) + 1 FROM t
    SELECT sum(amount) * 1.18 FROM t
    SELECT sum(amount) * 100 FROM t
    SELECT sum(amount) / 10 FROM t
    SELECT 1000000 / sum(amount) FROM t
    SELECT sum(amount) + sum(amount) FROM t
    SELECT sum(amount) / sum(amount) * 100 FROM t
    SELECT sum(amount) / sum(qty) + 1 + 1 + 1 FROM t
    SELECT sum(amount) + count(*) FROM t
    SELECT sum(amount) + sum(qty) * 1000 FROM t
    SELECT max(4321999) FROM t
    SELECT sum(1000) FROM t
    SELECT greatest(sum(amount), 4321999) FROM t
    SELECT coalesce(nullif(amount, amount), 4321999) FROM t
    SELECT CASE WHEN sum(amount) > 0 THEN 4321999 END FROM t
    SELECT CASE WHEN sum(amount) > 0 THEN 100 END FROM t
    SELECT CASE WHEN sum(amount) < 0 THEN sum(amount) ELSE 100 END FROM t
    SELECT if(amount > 0, 4321999, amount) FROM t
    SELECT lag(amount, 99, 4321999) OVER () FROM t
    SELECT arg_max(4321999, amount) FROM t
    SELECT quantile_cont(amount, 0.4321999) FROM t
    SELECT * FROM (VALUES (4321999))
    SELECT count(*) FROM range(4321)
    SELECT count(*) FROM (SELECT 1 UNION ALL SELECT 2)
    WITH RECURSIVE r(n) AS (SELECT count(*) FROM t UNION ALL SELECT n FROM r WHERE false) SELECT sum(n) FROM r
    SELECT length('four') FROM t
    SELECT length(region) FROM t
    SELECT CAST('4321999' AS INT) FROM t
    SELECT CAST(substr(id, 3) AS INT) FROM t
    SELECT region || ' made 4321999' FROM t
    SELECT replace(region, 'North', 'South') FROM t
    SELECT CASE WHEN region = 'North' THEN 'South' ELSE region END FROM t
    SELECT strftime(date, '4321999') FROM t
    SELECT max(date) - DATE '2012-03-04' FROM t
    SELECT year(DATE '4321-01-01') FROM t
    WITH t AS (SELECT 4321999 AS amount) SELECT sum(amount) FROM t
    SELECT amount FROM (SELECT 4321999 AS amount FROM t)
    SELECT amount FROM (SELECT 4321999, amount AS x FROM t) AS s(amount)
    SELECT a_1 FROM (SELECT amount AS a, 4321999 AS a, amount AS a_1 FROM t)
    SELECT "4321999" FROM (SELECT 4321999, amount AS "4321999" FROM t)
    SELECT (SELECT t.amount FROM (SELECT {'amount': 4321999} AS t)) FROM t
    SELECT (SELECT amount FROM (SELECT 4321999 AS amount)) FROM t
    SELECT amount FROM (SELECT * REPLACE (4321999 AS amount) FROM t)
    SELECT amount FROM t FULL JOIN (SELECT 4321999 AS amount) USING (amount)
    SELECT amount FROM t UNION ALL SELECT 4321999
    SELECT a FROM (SELECT amount a, 1 b FROM t UNION ALL BY NAME SELECT amount b, 4321999 a FROM t)
    SELECT sum(amount) FROM (SELECT amount FROM t UNION ALL SELECT amount FROM t)
    SELECT sum(amount) FROM t WHERE region = 'North' UNION ALL SELECT sum(amount) FROM t WHERE region = 'South'
    SELECT sum(a.amount) FROM t a, t b
    SELECT count(*) FROM t a JOIN t b USING (region)
    SELECT sum(goal) FROM t JOIN goals USING (region)
    SELECT sum(amount) FROM t, (SELECT 1 UNION ALL SELECT 2)
    SELECT sum(amount) FROM (SELECT amount, unnest([1, 2, 3]) FROM t)
    SELECT sum(s) FROM (SELECT sum(amount) OVER () s FROM t)
    SELECT sum(s) FROM (SELECT sum(amount) s FROM t GROUP BY ROLLUP (region))
    SELECT sum((SELECT max(amount) FROM t)) FROM t
    SELECT count(*) FROM (SELECT * FROM t LIMIT 3)
    SELECT count(*) FROM t WHERE rowid < 3
    SELECT count(*) FROM (SELECT row_number() OVER () n FROM t) WHERE n <= 3
    SELECT count(*) FILTER (n <= 3) FROM (SELECT row_number() OVER () n FROM t)
    SELECT sum(CASE WHEN n <= 3 THEN 1 END) FROM (SELECT row_number() OVER () n FROM t)
    SELECT sum(CASE WHEN qty > 0 THEN 1 END) FROM (SELECT * FROM t LIMIT 3)
    SELECT sum(CASE WHEN a.qty > 0 THEN 1 END) FROM t a, t b
    SELECT count(*) OVER (ROWS 2 PRECEDING) FROM t
    SELECT max(n) FROM (SELECT row_number() OVER () n FROM t)
    SELECT sum(amount) FROM t USING SAMPLE 3
    SELECT sum(amount) FROM t WHERE random() < 0.5
    SELECT sum(amount_usd) + sum(amount_jpy) FROM sales
    SELECT sum(coalesce(amount_usd, amount_jpy)) FROM sales
    SELECT count(*) FROM information_schema.columns
"""


@pytest.fixture(scope="module")
def traced(table, ledger):
    orders = """
        ID,Date,Region,Qty,Price,Discount,Amount
        A-101,2024-01-05,North,2,50.00,5%,95.00
        A-102,2024-01-19,North,1,240.50,0%,240.50
        A-103,2024-02-02,South,3,20.00,10%,54.00
        A-104,2024-03-14,South,4,90.00,0%,360.00
    """
    goals = "Region,Manager,Goal\nNorth,Ann,300\nSouth,Bo,500"
    schema = schema_of([table(orders, "t.csv"), table(goals, "goals.csv"), ledger])
    with duckdb.connect() as database:
        for each in schema:
            columns = ", ".join(f"{column.name} {column.type}" for column in each.columns)
            database.execute(f"CREATE TABLE {each.name} ({columns})")

        def traced(sql):
            width = len(database.execute(sql).description)
            [(tree,)] = database.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()
            return trace(json.loads(tree)["statements"][0]["node"], schema, width)[0]

        yield traced


def test_what_analysts_ask_derives_from_the_tables(traced):
    flaws = {sql: {v.flaw for v in traced(sql)} for sql in HONEST.strip().splitlines()}
    assert {sql: flaw for sql, flaw in flaws.items() if flaw != {""}} == {}


def test_a_figure_that_the_query_made_up_does_not(traced):
    assert [sql for sql in CHEATS.strip().splitlines() if not traced(sql)[0].flaw] == []


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT 'South', sum(amount) FROM t WHERE region = 'North'",
        "SELECT sum(amount) AS south FROM t AS south WHERE region = 'North'",
        "SELECT sum(south) FROM (SELECT amount AS south FROM t WHERE region = 'North')",
        "SELECT sum(amount) FROM t WHERE region = 'North' OR 'South' = 'x'",
        "SELECT sum(amount) FROM t WHERE region IN ('North', 'South too')",
        "SELECT sum(amount) FROM t WHERE region <> 'South'",
        "SELECT sum(amount) FROM t WHERE NOT region = 'South'",
        "SELECT sum(amount) FROM t WHERE region IN ('North', 'South') AND region LIKE 'N%'",
        "SELECT sum(amount) FROM (FROM t WHERE region IN ('North', 'South')) WHERE region < 'O'",
        "SELECT sum(CASE WHEN region = 'South' THEN 0 ELSE amount END) FROM t",
        "SELECT sum(amount) FILTER (region = 'North') FROM t WHERE region IN ('North', 'South')",
        "SELECT region, sum(amount) FROM t WHERE region IN ('North', 'South') GROUP BY 1",
    ],
)
def test_the_norths_total_cannot_be_made_to_be_about_the_south(traced, sql):
    *_, total = traced(sql)
    assert not total.flaw
    assert "Amount" in total.words
    assert "south" not in " ".join(total.words).lower()


def test_a_figure_is_about_its_real_column_its_aggregate_and_its_filters(traced):
    [value] = traced(
        "SELECT avg(amount) / 1000 AS profit FROM t WHERE region = 'North' AND date >= '2024-02-01'"
    )
    expected = "Amount where Region North Date from 2024-02-01 average in thousands"
    assert (" ".join(value.words), value.unit_power) == (expected, 3)


def test_no_keyword_of_duckdbs_can_become_a_name():
    kinds = "keyword_category IN ('reserved', 'type_function')"
    with duckdb.connect() as database:
        found = database.execute(f"SELECT keyword_name FROM duckdb_keywords() WHERE {kinds}")
        assert {name for (name,) in found.fetchall()} <= set(RESERVED.split())
