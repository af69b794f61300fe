"""Import, export and copying."""

# Each export format's title and suffix. They are here so that the command line can list them at no cost.
FORMATS = {
    "rolecall": ("Rolecall file, to import again", ".rolecall"),
    "pdf": ("PDF, to print", ".pdf"),
    "html": ("HTML", ".html"),
    "simple-html": ("Simple HTML, for RPoL and blog comments", ".txt"),
    "markdown": ("Markdown", ".md"),
    "bbcode": ("BBCode", ".txt"),
    "text": ("Plain text", ".txt"),
    "csv": ("CSV, for a spreadsheet", ".csv"),
}
