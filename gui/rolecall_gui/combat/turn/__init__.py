"""Taking a turn: whose it is, their choices, and the dice and rulings that those call for."""
