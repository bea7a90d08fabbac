"""These reinforcement learning environments are for other people's training code.

`api.batch` returns the vectorized one and `api.env` the PettingZoo one. Neither needs torch.
"""
