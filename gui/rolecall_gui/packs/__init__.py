"""The rule-pack editor."""
