"""The public objects over a position: games, states, moves and views."""
