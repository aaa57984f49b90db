"""One module for each CI format, with `render(result, words) -> str`."""
