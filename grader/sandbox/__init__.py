"""Runs student code in WebAssembly. Questions go in, plain data comes out."""
