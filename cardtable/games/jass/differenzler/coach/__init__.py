"""Differenzler's part of the coach: what a review measures, its lessons, and a course."""
