"""What a combatant can do: each choice, with its targets, options, cost and odds, or why not."""
