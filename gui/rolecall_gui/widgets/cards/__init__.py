"""What a sheet's cards are made of."""
