"""This package draws Differenzler: the Jass table beside a score sheet."""
