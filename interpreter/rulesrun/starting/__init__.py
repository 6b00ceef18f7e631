"""What a new game starts from: the list of bundled games, copies of them, and the starters."""
