"""Files on disk: which a scene writes, whether they are up to date, and rendering many scenes."""
