"""Whether a query's result derives from the tables, judged from DuckDB's own parse tree.

Only what is known to be safe is allowed. `values` has the rules of arithmetic, `expressions`
applies them to a tree, and `selects` follows rows through joins, groups and subqueries.
"""
