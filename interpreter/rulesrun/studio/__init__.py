"""The studio: one page in which a ruleset is edited, tested and played.

`answering.Studio` answers the page's messages, and knows nothing of how they travel. `server` carries them
over HTTP, and `in_browser` to a worker of the static site.
"""
