"""One table in Sagitta, pyarrow, Polars, pandas and NumPy, in one process: tools/python examples/python/frames.py"""

import numpy as np
import polars as pl
import pyarrow as pa
import sagitta

java = sagitta.start()
Sagitta, E = java.Sagitta, java.compute.Expressions

frame = pl.DataFrame({"shop": ["north", "south", "north"], "amount": [12.5, 30.0, 7.5]})
with sagitta.table(frame) as orders:
    totals = Sagitta.scan(orders).groupBy("shop").aggregate(E.sum("amount").as_("total")).sort("shop")
    print(pl.DataFrame(totals))
    print(pa.table(orders).schema)
    print(sagitta.to_pandas(orders).dtypes)

with sagitta.column(np.arange(5.0)) as numbers, java.compute.Compute.multiply(numbers, numbers) as squares:
    print(sagitta.to_numpy(squares))
