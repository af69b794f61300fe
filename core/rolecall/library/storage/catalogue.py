"""Finds a library's games from a connection to it."""

from sqlalchemy import Connection

from rolecall.gamekit.catalogue import Catalogue


def games_of(connection: Connection) -> Catalogue:
    """Returns the catalogue of the library that a connection is to."""
    games: Catalogue = connection.get_execution_options()["games"]
    return games
