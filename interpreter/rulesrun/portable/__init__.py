"""rulesrun's own Python in a browser, on Pyodide: for an exported game, and for the studio as a static site.

`player.py` and `bytecode.py` run there. The other modules make the files, so this one imports nothing.
"""
