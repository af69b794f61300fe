"""The SQLite file: its tables, transactions, change log and migrations."""
