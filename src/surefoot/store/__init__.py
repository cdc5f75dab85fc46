"""The tables, in SQL that both SQLite and Postgres run."""
