"""One rule for each way in which a call can differ from the solution's. `comparing.py` lists them."""
