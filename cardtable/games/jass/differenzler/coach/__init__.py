"""What a review measures, and its reasons."""
