"""The app shows the pages to one person without a server, and keeps their games in a store.

It needs no socket and no event loop, so it runs inside a browser. `browser/` has what starts it
there.
"""
