"""The West Sector sheet on screen."""
