"""This package has what a seat can work out in any Jass, as the facts of the coach's lessons."""
