"""A ruleset's pictures and card template, read from its folder and made safe to show.

Nothing here is an error: a game plays without its art. The libraries for pictures, HTML and CSS are imported
only for a ruleset that has such files.
"""
