"""Operations on a network's outputs as [row, move], which the training stages share."""

from torch import Tensor

from cardtable.engine.batch import Array, Rng, pick


def masked(logits: Tensor, allowed: Tensor) -> Tensor:
    """Give what isn't allowed a very low logit. Minus infinity would make an entropy NaN."""
    return logits.masked_fill(~allowed, -1e4)


def centred_squared_error(errors: Tensor, tried: Tensor) -> Tensor:
    """Return, as [row], the summed squares of the tried moves' errors less their mean.

    An error that all moves of a row share costs nothing, since it doesn't change which is best.
    """
    errors = errors * tried
    mean = errors.sum(1, keepdim=True) / tried.sum(1, keepdim=True)
    return (errors - tried * mean).square().sum(1)


def sample_moves(log_policy: Tensor, rng: Rng) -> Array:
    """Draw one move for each row, on the CPU and with the run's own generator."""
    return pick(log_policy.exp().cpu().numpy(), rng)
