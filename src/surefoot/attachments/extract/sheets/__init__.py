"""Spreadsheets: xlsx, xls, ods and CSV."""
