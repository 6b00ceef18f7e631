"""A rulebook for players, put into English from the same model that is playtested."""
