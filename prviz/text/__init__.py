"""Every word and number that is drawn, in the scene's language."""
