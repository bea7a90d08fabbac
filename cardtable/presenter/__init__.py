"""What one person sees and can do at a table, as plain values that a client only draws.

Nothing here draws, opens a socket or reads a clock. A client passes in the time, in seconds.
"""
