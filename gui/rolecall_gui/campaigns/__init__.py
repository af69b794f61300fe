"""The list of campaigns, a campaign's own page, and the trash."""
