"""Sheets and lists that any screen may use."""
