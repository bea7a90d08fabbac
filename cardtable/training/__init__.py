"""Networks and their trainers: the only place that imports torch."""
