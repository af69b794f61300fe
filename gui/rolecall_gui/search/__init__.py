"""One search for everything in the library, and for the menus' commands."""
