"""What the training of the two networks has in common."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn

from tablemgr.readers.camera.pictures import Floats
from tablemgr_setup.shell import say


def layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1, kernel: int = 3) -> list[Any]:
    padding = dilation * (kernel // 2)
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def tensor(values: Floats) -> Any:
    return torch.from_numpy(values)


def outputs(network: Any, values: Floats) -> Any:
    # Half precision is several times faster on processors that have it, and far slower on the others.
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        return network(tensor(values)).float()


def fit(network: Any, batches: Sequence[Any], loss_of: Callable[[Any], Any], rate: float) -> None:
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=len(batches), pct_start=0.12)
    losses = []
    for step, batch in enumerate(batches, 1):
        loss = loss_of(batch)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % (len(batches) // 10 or 1) == 0:
            mean, losses = sum(losses) / len(losses), []
            say(f"Step {step} of {len(batches)}: loss {mean:.3f}, at {time.process_time():.0f} s")


def export(network: Any, sample: Floats, free_axes: dict[int, str], file: Path) -> None:
    torch.onnx.export(
        network.to(memory_format=torch.contiguous_format).eval(),
        (tensor(sample).contiguous(),),
        file,
        input_names=["pictures"],
        dynamic_axes={"pictures": free_axes},
        opset_version=17,
        dynamo=False,
    )
