"""This is a small immediate-mode GUI toolkit on pygame. Nothing in it knows a game.

It exports the geometry, the frame, controls and cards, which nearly every screen needs. Buttons and
the like are in `widgets`.
"""
