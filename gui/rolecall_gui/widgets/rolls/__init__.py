"""Rolling dice, and showing rolls and their odds."""
