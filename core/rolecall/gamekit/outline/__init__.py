"""A sheet's outline, from which its screen, its paper, its changes and its search words all come."""
