"""Coiffeur's part of the coach: what a review measures, the ideas that it teaches, and a course."""
