"""The journal's pages and links. `library.journal` stores them."""
