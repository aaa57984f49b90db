"""From a Jupyter notebook to a program."""
