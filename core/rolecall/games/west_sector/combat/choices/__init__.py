"""What a West Sector combatant can choose to do."""
