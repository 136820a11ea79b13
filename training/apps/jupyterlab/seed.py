from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

cells = [
    new_markdown_cell("# Quarterly sales\nTotals for each region."),
    new_code_cell("sales = {'North': 1200, 'South': 950, 'West': 1430}\nsum(sales.values())"),
    new_code_cell("max(sales, key=sales.get)"),
]
for name in ("sales", "forecast"):
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), f"files/{name}.ipynb")
Path("files/regions.csv").write_text("region,sales\nNorth,1200\nSouth,950\nWest,1430\n")
Path("files/notes.md").write_text("# Notes\n\n- Check the sales of the South\n- Send the sales report\n")
Path("files/cleanup.py").write_text("def tidy(name):\n    return name.strip().title()\n")
Path("files/todo.txt").write_text("Book the review meeting\n")
