"""Differenzler's part of the coach: what a review measures, its reasons and ideas, and a course."""
