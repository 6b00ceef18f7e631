"""Write a card game's rules in one YAML file, then playtest, lint, play and train on it."""
