"""An analysis is a hand with lines of play to try out. This package keeps, sends and values it."""
