"""The Python side of the workbench. It runs in the page's worker, on Pyodide."""
