"""Checking records, advising on them, and measuring players in the arena."""
