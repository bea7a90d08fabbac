"""This package defines what every game provides, and the referee that enforces its rules."""
