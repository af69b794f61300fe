"""West Sector, a space opera built on The Black Hack."""
