"""Which GPU and backend a rank takes, with CUDA itself replaced by stand-ins."""

import pytest
import torch

from cardtable.training.device import Device


@pytest.mark.parametrize(
    ("gpus", "ranks", "rank", "chosen"),
    [(1, 16, 11, [0, "gloo"]), (2, 16, 11, [1, "gloo"]), (4, 4, 3, [3, "nccl"])],
)
def test_ranks_share_the_gpus_that_there_are(monkeypatch, gpus, ranks, rank, chosen):
    calls = []
    monkeypatch.setenv("LOCAL_RANK", str(rank))
    monkeypatch.setenv("LOCAL_WORLD_SIZE", str(ranks))
    for name in ("is_available", "is_bf16_supported", "device_count"):
        monkeypatch.setattr(torch.cuda, name, lambda: gpus)
    monkeypatch.setattr(torch.cuda, "set_device", calls.append)
    monkeypatch.setattr(torch.distributed, "is_torchelastic_launched", lambda: True)
    monkeypatch.setattr(torch.distributed, "init_process_group", calls.append)
    Device("cuda")
    assert calls == chosen
