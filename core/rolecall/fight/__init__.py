"""What every game's fights share: state, events, the order of play, overrides and the record."""
