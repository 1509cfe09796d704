"""What a panel may know of a frame, and of all the frames of its page."""
