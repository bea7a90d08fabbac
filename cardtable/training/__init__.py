"""The networks and their trainers. No other package imports torch.

`recipes.train` is the entry point. Each game's folder has a module `plan`, which lists its presets.
"""
