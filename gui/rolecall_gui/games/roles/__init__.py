"""The widgets for Roles."""
