"""The kinds of file that Rolecall imports, which "Open with" offers it for on every system."""

# Each suffix, with its media type on Linux. Foundry's .db and .jsonl files have none of their own.
IMPORTED = {
    ".rolecall": "application/x-rolecall",
    ".txt": "text/plain",
    ".md": "text/markdown",
    ".html": "text/html",
    ".htm": "text/html",
    ".csv": "text/csv",
    ".tsv": "text/tab-separated-values",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".json": "application/json",
    ".jsonl": "text/plain",
    ".db": "text/plain",
    ".toml": "application/toml",
}
