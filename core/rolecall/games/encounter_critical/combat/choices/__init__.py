"""What an Encounter Critical combatant can choose to do."""
