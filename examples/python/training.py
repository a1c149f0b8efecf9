"""Feeds a PyTorch loop with batches of a fixed size from a Parquet file. It needs PyTorch besides pyarrow."""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import sagitta
import torch

# A batch's memory is read-only, which PyTorch cannot express. Nothing here writes to it.
warnings.filterwarnings("ignore", "The given NumPy array is not writable")
java = sagitta.start()

with tempfile.TemporaryDirectory() as folder:
    file = sagitta.path(Path(folder, "points.parquet"))
    points = np.random.default_rng(1).normal(size=(10_000, 3)).astype(np.float32)
    with (
        sagitta.column(points) as features,
        sagitta.column(points @ np.float32([2, -1, 0.5])) as labels,
        java.table.Table.of("features", features, "label", labels) as table,
    ):
        java.Sagitta.write(table, file)

    model = torch.nn.Linear(3, 1)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.05)
    batches = java.Sagitta.scan(file).batches(256)
    for epoch in range(3):
        with batches.stream() as stream:
            for batch in stream:
                x, y = (torch.from_numpy(sagitta.to_numpy(batch.column(name))) for name in ("features", "label"))
                loss = torch.nn.functional.mse_loss(model(x).squeeze(1), y)
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
        print(f"epoch {epoch}: loss {loss.item():.2e}")
    print(model.weight.detach().numpy().round(3))
