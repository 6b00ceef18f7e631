"""Reads people's saved games, and says what they show. `docs/review.md` is the manual."""
