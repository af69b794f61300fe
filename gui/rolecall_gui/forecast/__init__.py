"""The widgets that show how a fight is likely to go, and that balance it."""
