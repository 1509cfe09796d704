"""Back ends. They know marks, and nothing of thresholds."""
