"""People playing, in the terminal and in browsers."""
