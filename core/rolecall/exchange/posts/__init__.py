"""Play by post as text: reading a pasted thread, and writing posts and reports."""
