"""Building the View. Nothing here changes the run, rolls a die or reads what the hero cannot know."""
