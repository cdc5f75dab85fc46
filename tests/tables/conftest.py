from textwrap import dedent

import pytest

from surefoot.attachments.extract import formats
from surefoot.attachments.layout import Layout
from surefoot.attachments.source import Source
from surefoot.tables.table import tables_of


@pytest.fixture(scope="session")
def tables():
    """Of a CSV file with this text, read without the cost of a process."""

    def tables(text, name="sales.csv"):
        layout = Layout()
        text = formats.read(".csv", dedent(text).strip("\n").encode(), layout)
        return tables_of(Source(name, text, layout))

    return tables


@pytest.fixture(scope="session")
def table(tables):
    def table(text, name="sales.csv"):
        [only] = tables(text, name)
        return only

    return table


@pytest.fixture(scope="session")
def ledger(table):
    return table("""
        Sales ledger
        Order,Date,Region,Qty,Price,Amount,Currency,Status
        A-101,2024-01-05,North,2,50.00,100.00,USD,Paid
        A-102,2024-01-19,north ,1,240.50,240.50,USD,Paid
        A-103,2024-02-02,South,3,20.00,60.00,USD,Cancelled
        A-104,2024-02-14,NORTH,4,9000,"36,000",JPY,Paid
        A-105,2024-02-20,South,5,15.00,75.00,USD,Open
        A-105,2024-02-20,South,5,15.00,75.00,USD,Open
        A-106,2024-03-01,South,1,12.25,12.25,USD,Paid
        Total,,,21,,"36,562.75",,
    """)
