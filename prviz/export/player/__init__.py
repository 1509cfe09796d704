"""The parts of the HTML player: its page, its style, its script, and what the script is told of each layout."""
