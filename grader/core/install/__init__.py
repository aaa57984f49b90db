"""The installed package: where its folders are, and why installing fails."""
