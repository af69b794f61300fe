"""The journal on its way out: as HTML to read, as a recap, and as a folder of Markdown."""
